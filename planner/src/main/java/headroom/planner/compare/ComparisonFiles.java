package headroom.planner.compare;

import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.planner.run.Premises;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.html.ComparisonReport;
import headroom.reports.html.NamedRun;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.RuntimeChange;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes {@code comparison.csv}, {@code confidence.csv} and the report. */
final class ComparisonFiles {
  private static final int NAMED_VARIANTS = 4;

  private ComparisonFiles() {}

  static void writeTables(Comparison comparison, Path folder) {
    Summary any = comparison.baseline().summary();
    Set<String> spread = comparison.baseline().difference().cluster().spreadFigures().keySet();
    List<String> columns =
        new ArrayList<>(
            StatisticColumns.columns(
                comparison.baseline().keys().keySet(),
                any,
                "met",
                "ending",
                "folder",
                "error",
                "finished_in_both",
                "lost",
                "runtime_change",
                "verdict",
                "beyond_history",
                "shifts"));
    columns.addAll(spread);
    columns.addAll(List.of("half_cpu_mean_runtime_ms", "half_cpu_runtime_change", "unbeaten"));
    Optional<CostChoice> costs = comparison.costs();
    try (CsvWriter table = new CsvWriter(folder.resolve(Comparison.TABLE), columns)) {
      for (Comparison.Outcome outcome : comparison.outcomes()) {
        if (outcome instanceof Comparison.Finished variant) {
          addRow(
              table,
              variant,
              comparison.assumedCpu().map(cpu -> cpu.atHalf(variant.variant()).mean()),
              costs.flatMap(choice -> choice.isUnbeaten(variant.variant())));
        } else {
          addRow(table, (Comparison.Failed) outcome, any, columns);
        }
      }
    }
    List<ConfidenceInterval> intervals = ConfidenceInterval.of(comparison);
    if (!intervals.isEmpty()) {
      writeConfidence(intervals, folder.resolve(ConfidenceInterval.TABLE));
    }
  }

  static void writeReport(Comparison comparison, Path folder, Warnings warnings) {
    ComparisonReport.page(
            comparison.finished().stream()
                .map(
                    variant ->
                        new NamedRun(
                            variant.label(),
                            variant.run(),
                            variant.difference(),
                            variant.sentences()))
                .toList(),
            comparison.failed().stream()
                .map(variant -> variant.label() + " failed: " + variant.reason())
                .toList(),
            comparison.verdict().stream()
                .filter(
                    sentence ->
                        !sentence.equals(comparison.winner().map(Verdict::sentence).orElse("")))
                .toList(),
            comparison.canTell() && comparison.winner().isEmpty()
                ? ConfidenceInterval.findings(ConfidenceInterval.all(comparison))
                : List.of(),
            page -> {
              comparison.costs().ifPresent(choice -> CostCharts.addTo(page, comparison, choice));
              comparison.assumedCpu().ifPresent(cpu -> addAssumedCpu(page, comparison, cpu));
              addTargets(page, comparison);
              addConfidence(page, ConfidenceInterval.of(comparison));
            })
        .decision(comparison.winner().map(Verdict::decision).orElse(""))
        .premises(premises(comparison))
        .write(folder, warnings);
  }

  /** They are the baseline's, with the verdicts of all variants. */
  private static Map<String, String> premises(Comparison comparison) {
    List<Comparison.Finished> variants = comparison.finished();
    List<String> targets = new ArrayList<>();
    for (int each = 0; each < comparison.baseline().verdicts().size(); each++) {
      int position = each;
      Map<Boolean, List<String>> byVerdict =
          variants.stream()
              .collect(
                  Collectors.partitioningBy(
                      variant -> variant.verdicts().get(position).isMet(),
                      Collectors.mapping(Comparison.Finished::label, Collectors.toList())));
      StringBuilder line =
          new StringBuilder(
              Words.heading(comparison.baseline().verdicts().get(position).target().inWords())
                  + ".");
      byVerdict.forEach(
          (met, names) ->
              line.append(
                  names.isEmpty()
                      ? ""
                      : (met ? " Met by " : " MISSED by ")
                          + Words.listing(names, NAMED_VARIANTS)
                          + "."));
      targets.add(line.toString());
    }
    return Premises.of(
        comparison.baseline().variant().spec(),
        variants.stream().map(Comparison.Finished::summary).toList(),
        targets);
  }

  private static void addRow(
      CsvWriter table,
      Comparison.Finished variant,
      Optional<RuntimeChange> atHalf,
      Optional<Boolean> unbeaten) {
    GroupDifference cluster = variant.difference().cluster();
    boolean canTell = variant.difference().cannotTell().isEmpty();
    variant.keys().values().forEach(table::text);
    StatisticColumns.addCells(table, variant.summary());
    table
        .text(
            variant.verdicts().isEmpty()
                ? ""
                : String.valueOf(TargetResult.allMet(variant.verdicts())))
        .text(SummaryJson.ending(variant.summary()))
        .text(variant.folder())
        .blank()
        .number(cluster.compared())
        .number(cluster.lost())
        .decimal(canTell ? cluster.mean().relative() : Double.NaN)
        .text(canTell ? cluster.direction().label() : "unknown")
        .text(
            BeyondHistory.warnings(variant.summary()).stream()
                .map(Warning::message)
                .collect(Collectors.joining(" | ")))
        .number(cluster.shifts().size());
    cluster
        .spreadFigures()
        .values()
        .forEach(figure -> table.decimal(canTell ? figure : Double.NaN));
    table
        .decimal(atHalf.map(RuntimeChange::afterMs).orElse(Double.NaN))
        .decimal(atHalf.map(RuntimeChange::relative).orElse(Double.NaN))
        .text(unbeaten.map(String::valueOf).orElse(""))
        .endRow();
  }

  private static void addRow(
      CsvWriter table, Comparison.Failed variant, Summary any, List<String> columns) {
    variant.keys().values().forEach(table::text);
    any.cluster().values().forEach((name, value) -> table.blank());
    table.blank().text("failed").blank().text(variant.reason());
    columns
        .subList(columns.lastIndexOf("error") + 1, columns.size())
        .forEach(column -> table.blank());
    table.endRow();
  }

  private static void writeConfidence(List<ConfidenceInterval> intervals, Path file) {
    List<String> columns = new ArrayList<>(intervals.get(0).keys().keySet());
    columns.addAll(List.of("statistic", "seeds", "mean", "ci95_low", "ci95_high"));
    try (CsvWriter table = new CsvWriter(file, columns)) {
      for (ConfidenceInterval interval : intervals) {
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

  private static void addAssumedCpu(Page page, Comparison comparison, AssumedCpu cpu) {
    var table =
        new TextTable(
            "Variant",
            "Mean runtime as assumed",
            "Against the baseline",
            "At half that use",
            "Against the baseline");
    for (Comparison.Finished variant : comparison.finished()) {
      List<String> cells = new ArrayList<>(List.of(variant.label()));
      for (RuntimeChange mean :
          List.of(variant.difference().cluster().mean(), cpu.atHalf(variant.variant()).mean())) {
        cells.add(Words.duration(mean.afterMs()));
        cells.add(
            variant.keys().equals(comparison.baseline().keys()) ? "" : mean.relativeInWords());
      }
      table.row(cells);
    }
    page.section("Assumed CPU use").table(table);
    cpu.breakEven()
        .ifPresent(
            found ->
                page.figure(
                    "cpu-use",
                    found.chart(),
                    "Each point is a whole run. Stages with a CPU figure of their own keep it."));
  }

  private static void addTargets(Page page, Comparison comparison) {
    if (comparison.baseline().verdicts().isEmpty()) {
      return;
    }
    TextTable table = new TextTable("Variant", "Target", "Measured", "Verdict");
    for (Comparison.Finished variant : comparison.finished()) {
      for (TargetResult verdict : variant.verdicts()) {
        table.row(
            variant.label(),
            verdict.target().text(),
            verdict.measured(),
            (verdict.isMet() ? "met" : "not met") + variant.doubt(verdict));
      }
    }
    page.section("Targets").table(table);
  }

  private static void addConfidence(Page page, List<ConfidenceInterval> intervals) {
    if (intervals.isEmpty()) {
      return;
    }
    TextTable table =
        new TextTable("Variant", "Statistic", "Seeds", "Mean (95% confidence interval)");
    intervals.stream()
        .filter(ConfidenceInterval::isHeadline)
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
