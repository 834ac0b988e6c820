package headroom.planner.run;

/** A {@link StopRule} has ended a run, which then has no results. */
public final class RunStoppedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RunStoppedException(String statistic, long appsEnded) {
    super(
        statistic + " was certain to miss after " + appsEnded + " applications",
        null,
        false,
        false);
  }
}
