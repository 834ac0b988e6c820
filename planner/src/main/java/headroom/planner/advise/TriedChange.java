package headroom.planner.advise;

import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.search.Score;
import headroom.reports.explain.Bottleneck;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.Summary;
import java.util.List;

/**
 * A change, and its run set against that of the scenario as it is.
 *
 * @param bottlenecks what still holds up the applications that the ranking is about
 * @param before the ranking's statistic without the change, over those that finish in both runs
 * @param after the same with the change
 * @param moreFinished how many more of those applications finish
 * @param breaksWork whether an application that finished is now rejected, fails or never can end
 * @param losers the queues and users that it costs something
 * @param score by all targets together or, without any, by the mean runtime
 */
public record TriedChange(
    ProposedChange change,
    Summary summary,
    List<Bottleneck> bottlenecks,
    double before,
    double after,
    long moreFinished,
    boolean breaksWork,
    RunDifference losers,
    Score score) {

  public List<TargetResult> verdicts(List<Target> targets) {
    return TargetResult.of(targets, summary, losers.cluster().lost());
  }

  /** Returns the share by which the statistic falls. */
  public double gain() {
    return fall(before, after);
  }

  static double fall(double before, double after) {
    return before == after ? 0 : 1 - after / before;
  }
}
