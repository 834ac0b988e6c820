package headroom.planner.advise;

import headroom.planner.run.Target;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What changes are ranked by: the mean runtime, or the target that is missed by most. */
public record Yardstick(Target target) {
  /** A difference below this share is noise from the order of heartbeats. */
  private static final double LEAST_GAIN = 0.01;

  private static final double LEAST_SIDE_GAIN = 0.04;
  private static final String FAIRNESS = "mean_jain_queues";

  static Yardstick of(List<Target> targets, Summary baseline) {
    return new Yardstick(
        targets.stream()
            .max(
                Comparator.comparingDouble(
                    target -> target.value(baseline) / Math.max(1, target.bound())))
            .orElse(new Target("mean_runtime", "", "mean_runtime", 0)));
  }

  /** Returns "mean runtime" or "p95 wait of root.etl". */
  public String name() {
    return target.name();
  }

  /**
   * Returns the share by which a run is better than another. Where applications that never finish
   * make both infinite, it is the share of those that now finish or else the gain of the others.
   */
  double gain(Summary before, Summary after) {
    if (Double.isFinite(target.value(before)) || Double.isFinite(target.value(after))) {
      return fall(target.value(before), target.value(after));
    }
    return unfinished(before) != unfinished(after)
        ? fall((double) unfinished(before), (double) unfinished(after))
        : fall(finiteRuntimeMs(before), finiteRuntimeMs(after));
  }

  boolean isClearlyBetter(Summary candidate, Summary than) {
    double gain = gain(than, candidate);
    return isNoise(gain) ? sideGain(than, candidate).isPresent() : gain > 0;
  }

  static boolean isNoise(double gain) {
    return Math.abs(gain) < LEAST_GAIN;
  }

  /**
   * Says what else gets markedly better. A change may leave runtimes as they are, since tasks come
   * in waves or the run is cut off, and yet let more work start or share the cluster more evenly.
   */
  Optional<String> sideGain(Summary before, Summary after) {
    double lessWaiting = fall(waitingWork(before), waitingWork(after));
    if (lessWaiting >= LEAST_SIDE_GAIN) {
      return Optional.of(
          "Tasks start sooner: " + Words.percent(lessWaiting) + " less work is kept waiting.");
    }
    double fairnessBefore = before.cluster().value(FAIRNESS);
    double fairnessAfter = after.cluster().value(FAIRNESS);
    return fairnessAfter - fairnessBefore < LEAST_SIDE_GAIN
        ? Optional.empty()
        : Optional.of(
            "Queues share more evenly: Jain's index goes from "
                + Words.number(fairnessBefore)
                + " to "
                + Words.number(fairnessAfter)
                + ".");
  }

  Comparator<Summary> bestFirst() {
    return Comparator.comparingDouble(target::value)
        .thenComparingLong(this::unfinished)
        .thenComparingDouble(this::finiteRuntimeMs);
  }

  private double waitingWork(Summary summary) {
    return target.group(summary).value("pending_mb_s");
  }

  private long unfinished(Summary summary) {
    return GroupFigures.unfinished(target.group(summary));
  }

  private double finiteRuntimeMs(Summary summary) {
    return target.group(summary).value("finite_mean_runtime");
  }

  private static double fall(double before, double after) {
    if (before == after) {
      return 0;
    }
    return Double.isInfinite(before) ? 1 : 1 - after / before;
  }
}
