package headroom.reports.explain;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Spelling;
import headroom.engine.results.PipelineStep;
import headroom.reports.format.Moments;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Tells what became of single applications. */
final class AppStories {
  private static final int MOST_IDS_COMPARED = 10_000;

  private AppStories() {}

  /** Returns a sentence for each application of that id; there is normally one. */
  static List<String> of(RunFolder run, String id) {
    List<String> stories = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    run.forEachRow(
        ResultTable.APPS,
        row -> {
          if (row.text("app").equals(id)) {
            stories.add(story(row, run.summary().origin()));
          } else if (ids.size() < MOST_IDS_COMPARED) {
            ids.add(row.text("app"));
          }
        });
    if (stories.isEmpty()) {
      throw new InputException(
          Location.of("--app"),
          "the run has no application '" + id + "'",
          Spelling.suggest(id, ids));
    }
    return stories;
  }

  /** Returns the reason for the first rejection or failure in some queues, to add to a sentence. */
  static String firstRefusal(RunFolder run, Predicate<String> queues) {
    List<String> first = new ArrayList<>();
    run.forEachRow(
        ResultTable.APPS,
        row -> {
          if (first.isEmpty()
              && row.has("diagnostics")
              && queues.test(QueuePaths.asIn(run.summary(), row.text("queue")))) {
            first.add(" The first was " + row.text("app") + ": " + row.text("diagnostics") + ".");
          }
        });
    return String.join("", first);
  }

  private static String story(ResultRow app, Optional<ZonedDateTime> origin) {
    String who = app.text("app") + " of " + app.text("user") + " in " + app.text("queue");
    if (app.text("state").equals("unsubmitted")) {
      return who
          + " was due at "
          + Moments.of(origin, app.number("submit_ms"))
          + ", after the end of the run.";
    }
    if (PipelineStep.isReasonNotToRun(app.text("diagnostics"))) {
      return who + " was never submitted: " + app.text("diagnostics") + ".";
    }
    String start =
        app.has("wait_ms")
            ? ", started after " + Words.duration(app.number("wait_ms"))
            : ", never started";
    String end =
        switch (app.text("state")) {
          case "finished" ->
              " and finished after "
                  + Words.duration(app.number("runtime_ms"))
                  + ", "
                  + Words.times(app.number("slowdown"))
                  + " the "
                  + Words.duration(app.number("ideal_runtime_ms"))
                  + " that it would take if every request were met at once"
                  + (app.has("contention_ms") && app.number("contention_ms") > 0
                      ? " and no task slowed."
                      : ".");
          case "rejected" -> " and was rejected: " + app.text("diagnostics") + ".";
          case "failed" -> " and failed: " + app.text("diagnostics") + ".";
          default -> " and was still " + app.text("state") + " when the run ended.";
        };
    return who + " was submitted at " + Moments.of(origin, app.number("submit_ms")) + start + end;
  }
}
