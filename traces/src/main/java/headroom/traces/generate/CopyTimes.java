package headroom.traces.generate;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Dependencies;
import headroom.engine.spec.Workload;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * When the copies of each application may be submitted: within the period in which its queue
 * submitted at a constant rate. So a burst gets larger, and steady arrivals get more frequent
 * without coming in pairs.
 */
final class CopyTimes {
  /** Further would blur a daily rhythm that is too weak to show as a change of rate. */
  static final long FARTHEST_MS = 3 * 3_600_000;

  /** Three gaps in a row that differ by less than this share are no chance. */
  private static final double SCHEDULED_WITHIN = 0.01;

  private static final long DAY_MS = 86_400_000;
  private static final long LARGEST_DELAY_OF_A_TIMER_MS = 60_000;
  private static final int FEWEST_TO_SHOW_A_TIMER = 4;

  /** Applications that arrive by one process. Pipelines and deadlines stand apart in a queue. */
  record ArrivalSeries(String queue, boolean isPlanned) {}

  final Pipelines pipelines;

  private final BitSet hasDeadline = new BitSet();

  private final long[] submitMs;
  private final long[] fromMs;
  private final long[] toMs;

  /** Reads the workload once, or twice if it has pipelines. */
  CopyTimes(Workload workload) {
    LongStream.Builder times = LongStream.builder();
    Map<String, IntStream.Builder> positionsByQueue = new HashMap<>();
    int[] count = {0};
    boolean[] hasAfter = {false};
    workload.forEach(
        app -> {
          times.add(app.submitMs());
          hasAfter[0] |= !app.after().isEmpty();
          if (app.deadlineMs() != null) {
            hasDeadline.set(count[0]);
          }
          positionsByQueue
              .computeIfAbsent(app.queue(), queue -> IntStream.builder())
              .add(count[0]++);
        });
    pipelines = hasAfter[0] ? Pipelines.of(Dependencies.of(workload)) : Pipelines.none();
    submitMs = times.build().toArray();
    fromMs = new long[submitMs.length];
    toMs = new long[submitMs.length];
    List<ArrivalRates.Period> overall = ArrivalRates.periods(submitMs);
    for (IntStream.Builder queue : positionsByQueue.values()) {
      int[] firsts =
          queue.build().filter(position -> pipelines.first(position) == position).toArray();
      for (boolean isPlanned : List.of(false, true)) {
        int[] series =
            Arrays.stream(firsts).filter(first -> isPlanned(first) == isPlanned).toArray();
        if (series.length > 0) {
          bound(series, overall);
        }
      }
    }
  }

  /** Returns the series of an application that stands alone or is the first of its pipeline. */
  ArrivalSeries series(AppSpec app, int position) {
    return new ArrivalSeries(app.queue(), isPlanned(position));
  }

  private boolean isPlanned(int first) {
    return hasDeadline.get(first) || pipelines.hasLater(first);
  }

  /** Returns a random time for a copy of the application at a position of the workload. */
  long next(int position, SplittableRandom random) {
    long from = fromMs[position];
    long to = toMs[position];
    long reachMs = Math.min(FARTHEST_MS, to - from);
    long timeMs = submitMs[position] + random.nextLong(-reachMs, reachMs + 1);
    // Reflected at the period's ends, which would otherwise get fewer copies than its middle.
    return timeMs < from ? 2 * from - timeMs : Math.min(timeMs, 2 * to - timeMs);
  }

  private void bound(int[] positions, List<ArrivalRates.Period> overall) {
    long[] timesMs = Arrays.stream(positions).mapToLong(position -> submitMs[position]).toArray();
    List<ArrivalRates.Period> periods = ArrivalRates.periods(timesMs);
    for (int i = 0; i < positions.length; i++) {
      int position = positions[i];
      ArrivalRates.Period all = overall.get(position);
      ArrivalRates.Period own = timesMs.length > 1 ? periods.get(i) : all;
      // A burst may be spread over many queues, and then shows only in the whole workload.
      ArrivalRates.Period outer = all.isPeak() ? all : own;
      boolean scheduled =
          isScheduled(timesMs, i) || (isPlanned(position) && mayBeDaily(timesMs, i));
      fromMs[position] = scheduled ? timesMs[i] : Math.max(own.startMs, outer.startMs);
      toMs[position] = scheduled ? timesMs[i] : Math.min(own.endMs, outer.endMs);
    }
  }

  /** Work with a deadline or in a pipeline mostly has a timer, so weaker signs of one suffice. */
  private static boolean mayBeDaily(long[] timesMs, int index) {
    double meanGapMs = (double) (timesMs[timesMs.length - 1] - timesMs[0]) / timesMs.length;
    long withinMs = Math.min(LARGEST_DELAY_OF_A_TIMER_MS, (long) (SCHEDULED_WITHIN * meanGapMs));
    return timesMs.length < FEWEST_TO_SHOW_A_TIMER
        || hasTimeNear(timesMs, timesMs[index] - DAY_MS, withinMs)
        || hasTimeNear(timesMs, timesMs[index] + DAY_MS, withinMs);
  }

  private static boolean hasTimeNear(long[] timesMs, long wantedMs, long withinMs) {
    int found = Arrays.binarySearch(timesMs, wantedMs - withinMs);
    int next = found < 0 ? -found - 1 : found;
    return next < timesMs.length && timesMs[next] <= wantedMs + withinMs;
  }

  /** Jobs that a timer starts gain others on the same timer. */
  private static boolean isScheduled(long[] timesMs, int index) {
    if (timesMs.length < FEWEST_TO_SHOW_A_TIMER) {
      return false;
    }
    int first = Math.max(0, Math.min(index - 1, timesMs.length - 4));
    LongSummaryStatistics gapsMs =
        IntStream.range(first, first + 3)
            .mapToLong(i -> timesMs[i + 1] - timesMs[i])
            .summaryStatistics();
    return (double) (gapsMs.getMax() - gapsMs.getMin()) < SCHEDULED_WITHIN * gapsMs.getAverage();
  }
}
