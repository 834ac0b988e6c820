package headroom.planner.run;

import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.reports.explain.Explanation;
import headroom.reports.html.RunReport;
import headroom.reports.page.Page;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A run whose results are in place.
 *
 * @param warnings the run's, and those of drawing its report
 */
public record SavedRun(RunResult result, List<TargetResult> verdicts, List<Warning> warnings) {
  /** Runs, and replaces the results in {@code out} once all is written. */
  public static SavedRun write(
      RunSpec spec, List<Target> targets, Path out, boolean drawsReport, Progress progress) {
    List<String> files = new ArrayList<>(spec.resultFiles());
    if (drawsReport) {
      files.add(Page.FILE);
    }
    try (Staging staging = Staging.of(out, ResultKind.RUN, files)) {
      RunResult result = Runner.intoFolder(spec, staging.folder(), progress);
      List<TargetResult> verdicts = TargetResult.of(targets, result.summary(), 0);
      Warnings warnings = new Warnings();
      result.summary().warnings().forEach(warnings::add);
      if (drawsReport) {
        RunFolder run = new RunFolder(staging.folder(), result.summary());
        RunReport.page(run, Explanation.ofRun(run).findings())
            .premises(
                Premises.of(
                    spec,
                    List.of(result.summary()),
                    verdicts.stream().map(Premises::verdict).toList()))
            .write(run.path(), warnings);
      }
      staging.commit();
      return new SavedRun(result, verdicts, warnings.list());
    }
  }

  public Summary summary() {
    return result.summary();
  }
}
