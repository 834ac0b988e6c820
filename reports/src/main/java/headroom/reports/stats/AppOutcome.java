package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.results.AppResult;
import org.jspecify.annotations.Nullable;

/**
 * What became of one application: its row of {@code apps.csv}, as far as verdicts need it.
 *
 * @param waitMs infinite if it never started
 * @param runtimeMs infinite unless it finished
 * @param lateMs likewise; 0 if it met its deadline, and NaN if it has none
 * @param heldMs how long it waited for other applications, before its wait and runtime began
 */
public record AppOutcome(
    String id,
    String queue,
    String user,
    AppState state,
    double waitMs,
    long unmetMs,
    double runtimeMs,
    long idealRuntimeMs,
    String diagnostics,
    double lateMs,
    long heldMs) {
  static final double NEVER = Double.POSITIVE_INFINITY;

  public static AppOutcome of(AppResult app) {
    boolean finished = app.state() == AppState.FINISHED;
    // A Mesos framework without tasks finishes with nothing to wait for.
    double withoutStartMs = finished ? 0 : NEVER;
    return new AppOutcome(
        app.id(),
        app.queue(),
        app.user(),
        app.state(),
        app.waitEndMs() == Container.NOT_YET
            ? withoutStartMs
            : (double) (app.waitEndMs() - app.submitMs()),
        app.unmetMs(),
        finished ? (double) (app.finishMs() - app.submitMs()) : NEVER,
        app.idealRuntimeMs(),
        app.diagnostics(),
        lateMs(app.step().deadlineMs(), finished ? (double) app.finishMs() : NEVER),
        app.step().heldMs());
  }

  private static double lateMs(@Nullable Long deadlineMs, double finishMs) {
    return deadlineMs == null ? Double.NaN : Math.max(0, finishMs - (double) deadlineMs);
  }

  public boolean hasDeadline() {
    return !Double.isNaN(lateMs);
  }

  public boolean isFinished() {
    return state == AppState.FINISHED;
  }

  /** Returns whether it was rejected or failed, and not merely left when the run ended. */
  public boolean isRefused() {
    return state == AppState.REJECTED || state == AppState.FAILED;
  }
}
