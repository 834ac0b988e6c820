package headroom.models.apps.mapreduce;

import headroom.engine.spec.Scenario;
import java.util.ArrayDeque;
import java.util.Deque;

/** The maps that wait for a container at one priority, and since when. The oldest goes first. */
final class WaitingMaps {
  private static final class Batch {
    final long sinceMs;
    int count;

    Batch(long sinceMs, int count) {
      this.sinceMs = sinceMs;
      this.count = count;
    }
  }

  private final Deque<Batch> batches = new ArrayDeque<>(1);
  private int count;

  int count() {
    return count;
  }

  void add(int maps, long nowMs) {
    if (maps > 0) {
      batches.add(new Batch(nowMs, maps));
      count += maps;
    }
  }

  void removeOldest() {
    count--;
    if (--batches.element().count == 0) {
      batches.remove();
    }
  }

  void clear() {
    batches.clear();
    count = 0;
  }

  /** Returns since when the oldest has waited, or {@link Scenario#NEVER}. */
  long oldestMs() {
    return batches.isEmpty() ? Scenario.NEVER : batches.element().sinceMs;
  }

  /** Returns how many have waited for longer than a delay; all of them if that is 0 or less. */
  int waitingLongerThan(long delayMs, long nowMs) {
    return batches.stream()
        .filter(batch -> delayMs <= 0 || nowMs - batch.sinceMs > delayMs)
        .mapToInt(batch -> batch.count)
        .sum();
  }
}
