package headroom.conformance;

import headroom.conformance.referee.Referee;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The runtimes of a scenario's applications under the real scheduler. They are summed up here,
 * apart from Headroom's own statistics.
 */
record RefereedRuntimes(Map<String, Map<String, String>> rowsByApp) {
  /** Runs a scenario on Hadoop, into a folder beside it. */
  static RefereedRuntimes of(Path scenario) throws IOException {
    Path out = scenario.resolveSibling(SideBySide.EXPECTED);
    Referee.run(scenario, out, Referee.Heartbeats.SKIP_IDLE);
    return new RefereedRuntimes(
        SideBySide.rows(out.resolve("apps.csv")).stream()
            .collect(Collectors.toMap(row -> cell(row, "app"), row -> row)));
  }

  private static String cell(Map<String, String> row, String column) {
    return Objects.requireNonNull(row.get(column));
  }

  /** Returns the queue of each application that was not rejected. */
  Map<String, String> queuesByApp() {
    return rowsByApp.values().stream()
        .filter(row -> !"rejected".equals(row.get("state")))
        .collect(Collectors.toMap(row -> cell(row, "app"), row -> cell(row, "queue")));
  }

  /**
   * Returns the largest rise of a queue's mean or p95 runtime in another run, over the applications
   * that finish in this one. It is infinite if one of them does not finish there.
   */
  double worstRiseIn(RefereedRuntimes other) {
    Map<String, List<String>> appsByQueue = new TreeMap<>();
    queuesByApp()
        .forEach(
            (app, queue) -> {
              if (Double.isFinite(runtimeMs(app))) {
                appsByQueue.computeIfAbsent(queue, any -> new ArrayList<>()).add(app);
              }
            });
    double worst = Double.NEGATIVE_INFINITY;
    for (List<String> apps : appsByQueue.values()) {
      double[] before = apps.stream().mapToDouble(this::runtimeMs).sorted().toArray();
      double[] after = apps.stream().mapToDouble(other::runtimeMs).sorted().toArray();
      int p95 = (95 * apps.size() + 99) / 100 - 1;
      worst =
          Math.max(
              worst,
              Math.max(
                      Arrays.stream(after).sum() / Arrays.stream(before).sum(),
                      after[p95] / before[p95])
                  - 1);
    }
    return worst;
  }

  private double runtimeMs(String app) {
    Map<String, String> row = rowsByApp.getOrDefault(app, Map.of());
    return "finished".equals(row.get("state"))
        ? (double) (Long.parseLong(cell(row, "finish_ms")) - Long.parseLong(cell(row, "submit_ms")))
        : Double.POSITIVE_INFINITY;
  }
}
