package headroom.planner.plan;

import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.planner.run.Statistics;
import headroom.planner.run.Target;
import headroom.reports.chart.Axis;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Style;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.html.Caveats;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.Summary;
import headroom.traces.scenario.NodeShape;
import java.nio.file.Path;
import java.util.List;

/** Writes {@code plan.csv} and the report with the curves. */
public final class PlanFiles {
  private PlanFiles() {}

  public static void write(Plan plan, Path folder, Warnings warnings) {
    writeTable(plan, folder.resolve("plan.csv"));
    PlanRequest request = plan.request();
    Page page =
        new Page("How many nodes", "The fewest " + request.group() + " nodes that meet the targets")
            .findings(plan.findings());
    if (!request.shapes().isEmpty()) {
      page.section("Node types").table(prices(plan));
    }
    page.section("The curve");
    request
        .targets()
        .forEach(
            target ->
                page.figure(
                    "plan-" + target.queue() + "-" + target.statistic(),
                    chart(plan, target),
                    "Each point is a whole run. A size at which some applications never finish may"
                        + " have no point."));
    page.section("Sizes tried").table(sizes(plan));

    Caveats.addTo(page, plan.curves().stream().map(Curve::finalRun).toList());
    page.write(folder, warnings);
  }

  private static void writeTable(Plan plan, Path file) {
    Summary any = plan.curves().get(0).summaries().firstEntry().getValue();
    try (CsvWriter table =
        new CsvWriter(
            file,
            Statistics.columns(
                List.of("growth", "nodes", "met"), any, "ending", "shape", "price_per_hour"))) {
      for (Curve curve : plan.curves()) {
        curve
            .summaries()
            .forEach(
                (nodes, summary) -> {
                  table
                      .decimal(curve.growth())
                      .number(nodes)
                      .text(String.valueOf(curve.met(nodes)));
                  Statistics.addCells(table, summary);
                  table
                      .text(Statistics.ending(summary))
                      .text(curve.shape().map(NodeShape::name).orElse(""))
                      .decimal(
                          curve
                              .shape()
                              .map(shape -> nodes * shape.pricePerHour())
                              .orElse(Double.NaN))
                      .endRow();
                });
      }
    }
  }

  private static Chart chart(Plan plan, Target target) {
    String name =
        (target.queue().isEmpty() ? "" : target.queue() + ": ")
            + target.statistic().replace('_', ' ');
    Axis values =
        target.isFactor() ? Axis.number(name + " (× the ideal runtime)") : Axis.duration(name);
    // Too small a cluster is worse by orders of magnitude, which would flatten the rest.
    Chart chart =
        new Chart(
            name + " by size",
            Axis.number("Size of " + plan.request().group() + " (nodes)"),
            target.bound() > 0 ? values.log() : values);
    for (Curve curve : plan.curves()) {
      chart.add(
          curve.label(),
          Style.DOTTED_LINE,
          curve.summaries().keySet().stream().mapToDouble(nodes -> nodes).toArray(),
          curve.summaries().values().stream().mapToDouble(target::value).toArray());
    }
    for (Curve curve : plan.answers()) {
      curve.answer().ifPresent(nodes -> chart.verticalRule(Words.count(nodes, "node"), nodes));
    }
    return chart.horizontalRule("target", target.bound());
  }

  private static TextTable prices(Plan plan) {
    TextTable table = new TextTable("Load and type", "Nodes", "Price an hour");
    for (Curve curve : plan.curves()) {
      boolean met = curve.answer().isPresent();
      table.row(
          curve.label(),
          met ? String.valueOf(curve.answer().getAsInt()) : "none is enough",
          met ? Units.formatNumber(curve.pricePerHour()) : "");
    }
    return table;
  }

  private static TextTable sizes(Plan plan) {
    TextTable table =
        new TextTable(Statistics.headlineHeader("Load", "Nodes", "Targets", "Memory in use"));
    for (Curve curve : plan.curves()) {
      curve
          .summaries()
          .forEach(
              (nodes, summary) ->
                  table.row(
                      Statistics.headlineRow(
                          summary,
                          curve.label(),
                          String.valueOf(nodes),
                          curve.met(nodes) ? "met" : "not met",
                          Words.percent(summary.cluster().value("memory_utilization")))));
    }
    return table;
  }
}
