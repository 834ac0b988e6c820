package headroom.reports.tables;

import headroom.engine.cluster.AppState;
import headroom.engine.input.InputException;
import headroom.engine.waits.BoundLimit;
import headroom.reports.format.ResultRow;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The results of a finished run. A file that is missing or damaged is an {@link InputException}.
 */
public record RunFolder(Path path, Summary summary) {
  public static final String SUMMARY = "summary.json";
  public static final String LIMITS = "limits.json";

  public static RunFolder open(Path path) {
    return new RunFolder(path, SummaryJson.read(path.resolve(SUMMARY)));
  }

  /** Reads the limits that made applications wait, by queue, user and cause. */
  public List<BoundLimit> limits() {
    return LimitsJson.read(path.resolve(LIMITS));
  }

  /** Reads what it takes to judge the run against a target or another run. */
  public RunResult result() {
    List<AppOutcome> apps = new ArrayList<>();
    forEachApp((app, row) -> apps.add(app));
    return new RunResult(summary, limits(), apps);
  }

  /** Passes on each application that was submitted, with its row of {@code apps.csv}. */
  public void forEachApp(BiConsumer<AppOutcome, ResultRow> action) {
    forEachRow(
        ResultTable.APPS,
        row -> {
          AppState state = row.constant(AppState.class, "state");
          if (state != AppState.UNSUBMITTED) {
            var app =
                new AppOutcome(
                    row.text("app"),
                    row.text("queue").intern(),
                    row.text("user").intern(),
                    state,
                    row.has("wait_ms") ? row.number("wait_ms") : Double.POSITIVE_INFINITY,
                    row.whole("unmet_ms"),
                    row.has("runtime_ms") ? row.number("runtime_ms") : Double.POSITIVE_INFINITY,
                    row.whole("ideal_runtime_ms"),
                    row.text("diagnostics"),
                    lateMs(row),
                    row.has("held_ms") ? row.whole("held_ms") : 0);
            action.accept(app, row);
          }
        });
  }

  private static double lateMs(ResultRow app) {
    if (!app.has("deadline_ms")) {
      return Double.NaN;
    }
    return app.has("late_ms") ? app.number("late_ms") : Double.POSITIVE_INFINITY;
  }

  public boolean has(ResultTable table) {
    return Files.isRegularFile(path.resolve(table.fileName()));
  }

  /** Reads the rows of some applications, from a table whose first column is {@code app}. */
  public void forEachRowOf(Set<String> apps, ResultTable table, Consumer<ResultRow> action) {
    ResultRow.forEachOf(path.resolve(table.fileName()), apps, action);
  }

  /** Reads a table one row at a time. */
  public void forEachRow(ResultTable table, Consumer<ResultRow> action) {
    ResultRow.forEach(path.resolve(table.fileName()), action);
  }
}
