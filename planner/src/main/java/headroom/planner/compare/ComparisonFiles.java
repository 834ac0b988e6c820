package headroom.planner.compare;

import headroom.engine.input.Warnings;
import headroom.planner.run.Statistics;
import headroom.planner.run.Target;
import headroom.reports.format.CsvWriter;
import headroom.reports.html.ComparisonReport;
import headroom.reports.html.Variant;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code comparison.csv}, {@code confidence.csv} and the report. */
final class ComparisonFiles {
  private ComparisonFiles() {}

  static void writeTables(Comparison comparison, List<Target> targets, Path folder) {
    Summary any = comparison.baseline().summary();
    List<String> columns =
        Statistics.columns(
            comparison.baseline().alternative().keys().keySet(),
            any,
            "met",
            "ending",
            "folder",
            "error");
    try (CsvWriter table = new CsvWriter(folder.resolve(Comparison.TABLE), columns)) {
      for (Comparison.Outcome outcome : comparison.outcomes()) {
        if (outcome instanceof Comparison.Finished variant) {
          addRow(table, variant, targets);
        } else {
          addRow(table, (Comparison.Failed) outcome, any);
        }
      }
    }
    List<Confidence> intervals = Confidence.of(comparison);
    if (!intervals.isEmpty()) {
      writeConfidence(intervals, folder.resolve("confidence.csv"));
    }
  }

  static void writeReport(
      Comparison comparison, List<Target> targets, Path folder, Warnings warnings) {
    List<Confidence> intervals = Confidence.of(comparison);
    ComparisonReport.write(
        folder,
        comparison.outcomes().stream().map(ComparisonFiles::variant).toList(),
        Confidence.findings(intervals),
        page -> {
          addTargets(page, comparison, targets);
          addConfidence(page, intervals);
        },
        warnings);
  }

  private static Variant variant(Comparison.Outcome outcome) {
    String label = outcome.alternative().label();
    return outcome instanceof Comparison.Finished finished
        ? Variant.finished(label, finished.run())
        : Variant.failed(label, ((Comparison.Failed) outcome).reason());
  }

  private static void addRow(CsvWriter table, Comparison.Finished variant, List<Target> targets) {
    variant.alternative().keys().values().forEach(table::text);
    Statistics.addCells(table, variant.summary());
    table
        .text(targets.isEmpty() ? "" : String.valueOf(Target.allMet(targets, variant.summary())))
        .text(SummaryJson.ending(variant.summary()))
        .text(variant.folder())
        .blank()
        .endRow();
  }

  private static void addRow(CsvWriter table, Comparison.Failed variant, Summary any) {
    variant.alternative().keys().values().forEach(table::text);
    any.cluster().values().forEach((name, value) -> table.blank());
    table.blank().text("failed").blank().text(variant.reason()).endRow();
  }

  private static void writeConfidence(List<Confidence> intervals, Path file) {
    List<String> columns = new ArrayList<>(intervals.get(0).keys().keySet());
    columns.addAll(List.of("statistic", "seeds", "mean", "ci95_low", "ci95_high"));
    try (CsvWriter table = new CsvWriter(file, columns)) {
      for (Confidence interval : intervals) {
        interval.keys().values().forEach(table::text);
        table
            .text(interval.statistic())
            .number(interval.seeds())
            .decimal(interval.mean())
            .decimal(interval.low())
            .decimal(interval.high())
            .endRow();
      }
    }
  }

  private static void addTargets(Page page, Comparison comparison, List<Target> targets) {
    if (targets.isEmpty()) {
      return;
    }
    TextTable table = new TextTable("Variant", "Target", "Measured", "Verdict");
    for (Comparison.Finished variant : comparison.finished()) {
      for (Target target : targets) {
        table.row(
            variant.alternative().label(),
            target.text(),
            target.format(target.value(variant.summary())),
            target.isMet(variant.summary()) ? "met" : "not met");
      }
    }
    page.section("Targets").table(table);
  }

  private static void addConfidence(Page page, List<Confidence> intervals) {
    if (intervals.isEmpty()) {
      return;
    }
    TextTable table =
        new TextTable("Variant", "Statistic", "Seeds", "Mean (95% confidence interval)");
    intervals.stream()
        .filter(Confidence::isHeadline)
        .forEach(
            interval ->
                table.row(
                    interval.label(),
                    interval.statistic().replace('_', ' '),
                    String.valueOf(interval.seeds()),
                    interval.text()));
    page.section("Over all seeds")
        .table(table)
        .note(
            "Where the intervals of two variants overlap widely, run more seeds before choosing"
                + " between them.");
  }
}
