package headroom.models.yarn;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.models.apps.AppModels;
import headroom.models.apps.MasterTiming;
import org.jspecify.annotations.Nullable;

/** How long an application would run if every request were met at once. */
final class IdealRuntimes {
  private static final long INTERVAL_MS = MasterTiming.EVERY_SECOND.intervalMs();

  private final YarnContext real;
  private @Nullable UnlimitedCluster unlimited;

  IdealRuntimes(YarnContext real) {
    this.real = real;
  }

  /** What an application that decides for itself would do has no formula, so it is run alone. */
  long of(AppSpec app) {
    if (AppModels.isContainerPerTask(app)) {
      return containerPerTaskMs(app);
    }
    if (unlimited == null) {
      unlimited = new UnlimitedCluster(real);
    }
    return unlimited.runtimeMs(app);
  }

  /**
   * A master asks in one heartbeat, starts tasks in the next, and hears of their end in a third.
   */
  private static long containerPerTaskMs(AppSpec app) {
    long stagesMs =
        CriticalPath.lengthMs(app.stages(), readyMs -> firstHeartbeatMs(readyMs) + INTERVAL_MS);
    return firstHeartbeatMs(Math.max(stagesMs, app.master().minDurationMs()));
  }

  /** Returns the first heartbeat at or after a time, both counted from the master's start. */
  private static long firstHeartbeatMs(long fromMs) {
    return Math.max(1, (fromMs + INTERVAL_MS - 1) / INTERVAL_MS) * INTERVAL_MS;
  }
}
