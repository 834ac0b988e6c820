package headroom.models.mesos.allocator;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Shuffles agents for one stage of one round. The order depends on no earlier round, so skipping
 * one changes nothing. The keys are uniform, so a bucket sort takes linear time.
 */
final class AgentOrder {
  private static final long STRIDE = 1_000_003;

  private final long seed;
  private long[] keys = {};
  private long[] sortedKeys = {};
  private int[] bucketStarts = {};
  private int[] places = {};

  AgentOrder(long seed) {
    this.seed = seed;
  }

  static long key(long seed, long timeMs, int stage, int agentNumber) {
    return new SplittableRandom(((seed * STRIDE + timeMs) * 2 + stage - 1) * STRIDE + agentNumber)
        .nextLong();
  }

  /**
   * Returns the places in {@code agents} by ascending key. The array may be longer than the list.
   */
  int[] shuffle(List<Agent> agents, long timeMs, int stage) {
    int count = agents.size();
    if (keys.length <= count) {
      keys = new long[2 * count + 1];
      sortedKeys = new long[keys.length];
      places = new int[keys.length];
      bucketStarts = new int[keys.length];
    }
    Arrays.fill(bucketStarts, 0, count + 1, 0);
    for (int place = 0; place < count; place++) {
      keys[place] = key(seed, timeMs, stage, agents.get(place).number());
      bucketStarts[bucket(keys[place], count) + 1]++;
    }
    for (int bucket = 1; bucket < count; bucket++) {
      bucketStarts[bucket] += bucketStarts[bucket - 1];
    }
    for (int place = 0; place < count; place++) {
      int slot = bucketStarts[bucket(keys[place], count)]++;
      sortedKeys[slot] = keys[place];
      places[slot] = place;
    }
    sortWithinBuckets(count);
    return places;
  }

  private static int bucket(long key, int buckets) {
    return (int) ((((key ^ Long.MIN_VALUE) >>> 32) * buckets) >>> 32);
  }

  private void sortWithinBuckets(int count) {
    for (int next = 1; next < count; next++) {
      long key = sortedKeys[next];
      int place = places[next];
      int slot = next;
      for (; slot > 0 && sortedKeys[slot - 1] > key; slot--) {
        sortedKeys[slot] = sortedKeys[slot - 1];
        places[slot] = places[slot - 1];
      }
      sortedKeys[slot] = key;
      places[slot] = place;
    }
  }
}
