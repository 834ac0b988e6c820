package headroom.planner.advise;

import java.util.Comparator;
import java.util.List;
import headroom.reports.stats.Summary;
import headroom.planner.run.Target;
/** What changes are ranked by: the mean runtime, or the target that is missed by most. */
public record Yardstick(Target target) {
  /** A difference below this share is noise from the order of heartbeats. */
  private static final double LEAST_GAIN = 0.01;

  static Yardstick of(List<Target> targets, Summary baseline) {
    return new Yardstick(targets.stream().max(Comparator.comparingDouble(target -> target.value(baseline) / Math.max(1, target.bound())))
        .orElse(new Target("mean_runtime", "", "mean_runtime", 0)));
  }

  /** Returns "mean runtime" or "p95 wait of root.etl". */
  public String name() {
    return target.statistic().replace('_', ' ') + (target.queue().isEmpty() ? "" : " of " + target.queue());
  }

  /**
   * Returns the share by which a run is better than another. Where applications that never finish
   * make both infinite, it is the share of those that now finish or else the gain of the others.
   */
  public double gain(Summary before, Summary after) {
    if (Double.isFinite(target.value(before)) || Double.isFinite(target.value(after))) {
      return fall(target.value(before), target.value(after));
    }
    return unfinished(before) != unfinished(after) ? fall(unfinished(before), unfinished(after)) : fall(finiteRuntimeMs(before), finiteRuntimeMs(after));
  }

  boolean isClearlyBetter(Summary candidate, Summary than) { return gain(than, candidate) >= LEAST_GAIN; }

  Comparator<Summary> bestFirst() {
    return Comparator.comparingDouble(target::value).thenComparingDouble(this::unfinished).thenComparingDouble(this::finiteRuntimeMs);
  }

  private double unfinished(Summary summary) {
    return target.group(summary).value("applications") - target.group(summary).value("finished");
  }

  private double finiteRuntimeMs(Summary summary) { return target.group(summary).value("finite_mean_runtime"); }

  private static double fall(double before, double after) {
    if (before == after) {
      return 0;
    }
    return Double.isInfinite(before) ? 1 : 1 - after / before;
  }
}
