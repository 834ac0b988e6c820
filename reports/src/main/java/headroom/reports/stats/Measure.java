package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.results.AppResult;

/** The ways in which an application can be late. Each is infinite where it never got there. */
public enum Measure {
  /** From submission to its master's start, or under Mesos its first task's. */
  WAIT("wait", "_ms"),
  /** Its time with a request that is not met. */
  UNMET("unmet", "_ms"),
  /** From submission to finish. */
  RUNTIME("runtime", "_ms"),
  /** Its runtime over the runtime if every request were met at once. */
  SLOWDOWN("slowdown", "");

  private static final double NEVER = Double.POSITIVE_INFINITY;

  private final String label;
  private final String unit;

  Measure(String label, String unit) {
    this.label = label;
    this.unit = unit;
  }

  String label() {
    return label;
  }

  /** Returns its column in {@code apps.csv}. */
  public String column() {
    return label + unit;
  }

  public double of(AppResult app) {
    boolean finished = app.state() == AppState.FINISHED;
    double runtimeMs = finished ? (double) (app.finishMs() - app.submitMs()) : NEVER;
    return switch (this) {
      case WAIT -> waitMs(app);
      case UNMET -> finished ? (double) app.unmetMs() : NEVER;
      case RUNTIME -> runtimeMs;
      case SLOWDOWN -> Math.max(1, runtimeMs) / (double) Math.max(1, app.idealRuntimeMs());
    };
  }

  private static double waitMs(AppResult app) {
    if (app.waitEndMs() != Container.NOT_YET) {
      return (double) (app.waitEndMs() - app.submitMs());
    }
    // A Mesos framework without tasks finishes with nothing to wait for.
    return app.state() == AppState.FINISHED ? 0 : NEVER;
  }
}
