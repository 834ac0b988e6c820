package headroom.planner.migrate;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How the applications of one of Fair's leaf queues fare under the Capacity Scheduler, wherever it
 * places them. Runtimes are over those that finish under both.
 *
 * @param lost how many finish under Fair only
 */
public record QueueChange(
    String queue,
    int applications,
    int lost,
    double meanBeforeMs,
    double meanAfterMs,
    double p95BeforeMs,
    double p95AfterMs) {
  /** A queue whose runtime rises by more has not been migrated well enough. */
  public static final double TOLERATED_RISE = 0.1;

  static final Comparator<QueueChange> WORST_FIRST =
      Comparator.comparingDouble(QueueChange::rise).reversed();

  /** Returns one for each queue in which anything finished under Fair, in order of path. */
  static List<QueueChange> of(RunResult fair, RunResult capacity) {
    List<QueueChange> changes = new ArrayList<>();
    PairedApps.of(fair, capacity)
        .groupBy(AppOutcome::queue)
        .forEach(
            (queue, apps) -> {
              int lost = apps.lost().size();
              if (apps.finishedInBoth() + lost > 0) {
                changes.add(
                    new QueueChange(
                        queue,
                        apps.finishedInBoth() + lost,
                        lost,
                        apps.before("mean_runtime"),
                        apps.after("mean_runtime"),
                        apps.before("p95_runtime"),
                        apps.after("p95_runtime")));
              }
            });
    return changes;
  }

  /** Returns the means of one queue's figures in several pairs of runs. */
  static QueueChange mean(List<QueueChange> runs) {
    ToDoubleFunction<ToDoubleFunction<QueueChange>> mean =
        figure -> runs.stream().mapToDouble(figure).average().orElseThrow();
    return new QueueChange(
        runs.get(0).queue,
        runs.stream().mapToInt(QueueChange::applications).sum(),
        runs.stream().mapToInt(QueueChange::lost).sum(),
        mean.applyAsDouble(QueueChange::meanBeforeMs),
        mean.applyAsDouble(QueueChange::meanAfterMs),
        mean.applyAsDouble(QueueChange::p95BeforeMs),
        mean.applyAsDouble(QueueChange::p95AfterMs));
  }

  /** Returns the queue whose runtime rises most. */
  public static QueueChange worst(List<QueueChange> queues) {
    return Collections.min(queues, WORST_FIRST);
  }

  /** Returns the larger rise, of the mean or the p95, as a fraction; infinite if work is lost. */
  public double rise() {
    return lost > 0
        ? Double.POSITIVE_INFINITY
        : Math.max(riseBetween(meanBeforeMs, meanAfterMs), riseBetween(p95BeforeMs, p95AfterMs));
  }

  static double riseBetween(double beforeMs, double afterMs) {
    return Math.max(1, afterMs) / Math.max(1, beforeMs) - 1;
  }

  public boolean isTolerated() {
    return Json.rounded(rise()) <= TOLERATED_RISE;
  }

  /** Returns the rise in words: "+4%", or "loses 2 applications". */
  public String riseInWords() {
    return lost > 0 ? "loses " + Words.count(lost, "application") : Words.signedPercent(rise());
  }
}
