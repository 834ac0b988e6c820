package headroom.planner.plan;

import headroom.engine.input.Warnings;
import headroom.planner.run.StatisticColumns;
import headroom.reports.format.CsvWriter;
import headroom.reports.page.Page;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import headroom.traces.scenario.NodeShape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Writes {@code plan.csv}, {@code seeds.csv} and the report with the curves. */
public final class PlanFiles {
  private static final String TABLE = "plan.csv";

  private static final String SEEDS = "seeds.csv";
  public static final List<String> NAMES = List.of(TABLE, SEEDS, Page.FILE);

  private PlanFiles() {}

  public static void write(Plan plan, Path folder, Warnings warnings) {
    writeTable(plan, plan.curves(), folder.resolve(TABLE));
    if (!plan.seeds().isEmpty()) {
      writeTable(
          plan,
          plan.seeds().stream().flatMap(range -> range.curves().stream()).toList(),
          folder.resolve(SEEDS));
    }
    PlanPage.of(plan).write(folder, warnings);
  }

  private static void writeTable(Plan plan, List<SizeCurve> curves, Path file) {
    Summary any = plan.curves().get(0).summaries().firstEntry().getValue();
    List<String> columns =
        new ArrayList<>(
            StatisticColumns.columns(
                List.of("growth", "nodes", "met"),
                any,
                "ending",
                "shape",
                "price_per_hour",
                "lost"));
    if (!plan.ranges().isEmpty()) {
      columns.addAll(List.of("nodes_low", "nodes_high"));
    }
    if (!plan.atHalfUse().isEmpty()) {
      columns.add("nodes_at_half_cpu");
    }
    if (!plan.seeds().isEmpty()) {
      columns.add("seed");
    }
    try (CsvWriter table = new CsvWriter(file, columns)) {
      for (SizeCurve curve : curves) {
        for (int nodes : curve.sizes()) {
          Summary summary = curve.summaries().get(nodes);
          table.decimal(curve.growth()).number(nodes).text(String.valueOf(curve.met(nodes)));
          if (summary == null) {
            any.cluster().values().forEach((name, value) -> table.blank());
          } else {
            StatisticColumns.addCells(table, summary);
          }
          table
              .text(summary == null ? "stopped" : SummaryJson.ending(summary))
              .text(curve.shape().map(NodeShape::name).orElse(""))
              .decimal(curve.shape().map(shape -> nodes * shape.pricePerHour()).orElse(Double.NaN));
          if (summary == null) {
            table.blank();
          } else {
            table.number(curve.verdicts(nodes).get(0).lost());
          }
          if (!plan.ranges().isEmpty()) {
            plan.range(curve)
                .ifPresentOrElse(range -> addCells(table, range), () -> table.blank().blank());
          }
          if (!plan.atHalfUse().isEmpty()) {
            SizeCurve halved = plan.atHalfUse().get(curve);
            (halved == null ? OptionalInt.empty() : halved.answer())
                .ifPresentOrElse(table::number, table::blank);
          }
          if (!plan.seeds().isEmpty()) {
            table.number(curve.seed());
          }
          table.endRow();
        }
      }
    }
  }

  private static void addCells(CsvWriter row, NodeRange range) {
    range.low().ifPresentOrElse(row::number, row::blank);
    range.high().ifPresentOrElse(row::number, row::blank);
  }
}
