package headroom.planner.migrate;

import headroom.engine.cluster.AppState;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.RunResult;
import java.util.List;
import java.util.stream.IntStream;

/** An application that the two schedulers place differently, or that only one of them accepts. */
public record MovedApp(AppOutcome before, AppOutcome after) {
  static List<MovedApp> of(RunResult fair, RunResult capacity) {
    // Both runs submit the same applications in the same order.
    return IntStream.range(0, Math.min(fair.apps().size(), capacity.apps().size()))
        .mapToObj(i -> new MovedApp(fair.apps().get(i), capacity.apps().get(i)))
        .filter(app -> !place(app.before).equals(place(app.after)))
        .toList();
  }

  private static String place(AppOutcome app) {
    return app.state() == AppState.REJECTED ? "rejected" : "in " + app.queue();
  }

  /** Returns "app-7 of ana was in root.etl, and is rejected (REASON)". */
  public String inWords() {
    return "%s of %s was %s, and is %s%s"
        .formatted(
            before.id(),
            before.user(),
            place(before),
            place(after),
            after.state() == AppState.REJECTED ? " (" + after.diagnostics() + ")" : "");
  }
}
