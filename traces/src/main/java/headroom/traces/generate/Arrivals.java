package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.SettingTree;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongToDoubleFunction;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.random.RandomGenerator;

/** When a tenant submits: a Poisson process whose rate follows the day, and bursts on top. */
final class Arrivals {
  static final long MOST_APPS = 100_000_000;

  private static final long HOUR_MS = 3_600_000;
  private static final int HOURS = 24;
  private static final long DAY_MS = HOURS * HOUR_MS;
  private static final List<String> KEYS = List.of("per_hour", "peak", "swing", "hourly", "bursts");
  private static final List<String> BURST_KEYS = List.of("at", "every", "within", "apps");

  /** The rate at a time of day over the mean rate, and the highest that it gets. */
  private record Cycle(LongToDoubleFunction at, double highest) {}

  private record Burst(long atMs, long everyMs, long withinMs, long apps) {}

  private final double perHour;
  private final Cycle cycle;
  private final List<Burst> bursts = new ArrayList<>();
  private final long durationMs;

  Arrivals(SettingTree tree, long durationMs) {
    Block block = new Block(tree, "'arrivals'", KEYS);
    this.durationMs = durationMs;
    perHour = block.find("per_hour").map(rate -> Amounts.number(rate, 0, MOST_APPS)).orElse(0.0);
    cycle = block.tree("hourly").isPresent() ? hourly(block) : wave(block);
    block
        .items("bursts")
        .forEach(item -> bursts.add(burst(new Block(item, "a burst", BURST_KEYS))));
    if (bursts.isEmpty() && block.find("per_hour").isEmpty()) {
      throw block.missing("per_hour");
    }
  }

  private Burst burst(Block burst) {
    return new Burst(
        Amounts.timeMs(burst.get("at")),
        burst.find("every").map(Amounts::positiveMs).orElse(durationMs),
        burst.find("within").map(Amounts::timeMs).orElse(0L),
        Amounts.whole(burst.get("apps"), 1, MOST_APPS));
  }

  private static Cycle wave(Block block) {
    if (block.find("peak").isEmpty() && block.find("swing").isEmpty()) {
      return new Cycle(timeMs -> 1, 1);
    }
    long peakMs = Amounts.timeMs(block.get("peak"));
    double swing = block.find("swing").map(share -> Amounts.number(share, 0, 1)).orElse(0.5);
    return new Cycle(
        timeMs -> 1 + swing * StrictMath.cos(2 * Math.PI * (timeMs - peakMs) / DAY_MS), 1 + swing);
  }

  private static Cycle hourly(Block block) {
    double[] weights =
        block.texts("hourly").stream()
            .mapToDouble(weight -> Amounts.number(weight, 0, MOST_APPS))
            .toArray();
    double mean = Arrays.stream(weights).sum() / HOURS;
    if (weights.length != HOURS
        || mean < Float.MIN_NORMAL
        || block.find("peak").isPresent()
        || block.find("swing").isPresent()) {
      throw new InputException(
          block.location(),
          "'hourly' takes 24 weights, not all 0, in place of 'peak' and 'swing'",
          "give one weight for each hour from midnight, and leave the other two out");
    }
    return new Cycle(
        timeMs -> weights[(int) (timeMs % DAY_MS / HOUR_MS)] / mean,
        Arrays.stream(weights).max().orElseThrow() / mean);
  }

  /** Returns about how many applications there will be. */
  double expectedApps() {
    double apps = perHour * durationMs / HOUR_MS;
    for (Burst burst : bursts) {
      apps +=
          burst.apps()
              * Math.ceil(Math.max(0.0, (double) (durationMs - burst.atMs())) / burst.everyMs());
    }
    return apps;
  }

  /** Draws the times: the steady ones in order, then each burst's. */
  void draw(RandomGenerator random, LongConsumer submit) {
    if (perHour > 0) {
      // Thinning: draw at the highest rate, and keep each with the share that its time has of it.
      ExponentialDistribution gapsMs =
          new ExponentialDistribution(random, HOUR_MS / (perHour * cycle.highest()));
      for (double timeMs = gapsMs.sample(); timeMs < durationMs; timeMs += gapsMs.sample()) {
        if (random.nextDouble() * cycle.highest() < cycle.at().applyAsDouble((long) timeMs)) {
          submit.accept((long) timeMs);
        }
      }
    }
    for (Burst burst : bursts) {
      for (long startMs = burst.atMs(); startMs < durationMs; startMs += burst.everyMs()) {
        long withinMs = Math.min(burst.withinMs(), durationMs - startMs);
        for (long app = 0; app < burst.apps(); app++) {
          submit.accept(startMs + (long) (random.nextDouble() * withinMs));
        }
      }
    }
  }
}
