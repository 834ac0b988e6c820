package headroom.planner.run;

import headroom.engine.cluster.AppState;
import headroom.engine.results.AppResult;
import headroom.engine.spec.ImportMark;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.io.Serializable;

/**
 * Stops a run once a statistic is certain to end above a bound.
 *
 * @param queue a full path; empty for the whole cluster
 * @param applications how many the statistic will be over, or more
 */
public record StopRule(String queue, String statistic, double bound, int applications)
    implements Serializable {
  /** Returns the rule for a multiple of a target's bound, in runs of the same work as another. */
  public static StopRule of(Target target, double multiple, Summary sameWork) {
    return new StopRule(
        target.path(sameWork),
        target.statistic(),
        target.bound() * multiple,
        (int) GroupFigures.counted(target.group(sameWork), target.statistic()));
  }

  boolean covers(AppResult app) {
    return app.state() != AppState.UNSUBMITTED
        && !app.marks().contains(ImportMark.WARM_UP)
        && (queue.isEmpty() || QueuePaths.isWithin(app.intendedQueue(), queue));
  }
}
