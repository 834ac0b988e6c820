package headroom.planner.run;

import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.planner.output.Staging;
import headroom.reports.explain.Explanation;
import headroom.reports.html.RunReport;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.nio.file.Path;
import java.util.List;

/**
 * A run whose results are in place.
 *
 * @param warnings the run's, and those of drawing its report
 */
public record SavedRun(Summary summary, List<Warning> warnings) {
  /** Runs, and replaces the results in {@code out} once all is written. */
  public static SavedRun write(RunSpec spec, Path out, boolean drawsReport, Progress progress) {
    try (Staging staging = Staging.of(out)) {
      Summary summary = Runner.intoFolder(spec, staging.folder(), progress).summary();
      Warnings warnings = new Warnings();
      summary.warnings().forEach(warnings::add);
      if (drawsReport) {
        RunFolder run = RunFolder.of(staging.folder(), summary);
        RunReport.write(run, Explanation.ofRun(run).findings(), warnings);
      }
      staging.commit();
      return new SavedRun(summary, warnings.list());
    }
  }
}
