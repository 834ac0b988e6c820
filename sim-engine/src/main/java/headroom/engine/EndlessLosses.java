package headroom.engine;

import headroom.engine.cluster.Cluster;
import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.spec.Scenario;

/**
 * Ends a run in which work loses its nodes again and again before it can finish. Tasks keep
 * starting in it, so it would never stall.
 */
final class EndlessLosses {
  private static final long LEAST_TIME_MS = 30 * 86_400_000L;
  private static final int LEAST_LOSSES = 100;
  private static final int IDEAL_RUNTIMES = 10;

  private final RunInput input;
  private final Cluster cluster;
  private final Scheduler scheduler;
  private long sinceMs;
  private long losses;

  EndlessLosses(RunInput input, Cluster cluster, Scheduler scheduler) {
    this.input = input;
    this.cluster = cluster;
    this.scheduler = scheduler;
  }

  /** An application has arrived or ended. */
  void reset() {
    sinceMs = cluster.nowMs();
    losses = 0;
  }

  void nodeLeft() {
    losses++;
  }

  /** Returns whether to end a run to which no more applications come, and if so says why. */
  boolean giveUp() {
    long elapsedMs = cluster.nowMs() - sinceMs;
    if (losses < LEAST_LOSSES
        || elapsedMs < LEAST_TIME_MS
        || input.scenario().untilMs() != Scenario.NEVER) {
      return false;
    }
    losses = 0;
    if (cluster.liveAppsInOrder().stream()
        .anyMatch(app -> scheduler.idealRuntimeMs(app.spec()) > elapsedMs / IDEAL_RUNTIMES)) {
      return false;
    }
    input
        .warnings()
        .add(
            Location.of(input.scenario().scheduler().location().file()),
            "no application has ended for "
                + Units.formatMs(elapsedMs)
                + " while nodes kept leaving, so the run stops; its work probably outlasts its nodes. Set 'until' to run longer");
    return true;
  }
}
