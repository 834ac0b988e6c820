package headroom.reports.html;

import headroom.engine.cost.CostItem;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Subject;
import headroom.reports.explain.Costs;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.series.RunSeries;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The nodes over time, where they change, and the bill, where they have prices. */
public final class CostSection {
  private static final int MOST_BARS = 30;

  /** A backlog can be a hundred times the cluster, and would flatten the other curves. */
  private static final double MOST_DEMAND_PER_NODE = 1.5;

  private CostSection() {}

  static void addTo(Page page, RunFolder run, RunSeries series) {
    Optional<String> bill = Costs.inBrief(run.summary());
    if (!run.has(ResultTable.NODES) && bill.isEmpty()) {
      return;
    }
    page.section(bill.isEmpty() ? "Nodes" : "Nodes and cost");
    double mostWanted =
        Math.ceil(MOST_DEMAND_PER_NODE * run.summary().cluster().value("peak_nodes"));
    page.figure(
        "nodes",
        ColumnCurve.chart(
            "Nodes against demand",
            Axis.number("Nodes"),
            series.nodes(mostWanted),
            ColumnCurve.steps("wanted", "Used and pending", Color.ORANGE),
            ColumnCurve.used("used", "Used"),
            ColumnCurve.steps("nodes", "Running or draining", Color.BLACK)),
        "Demand is counted in nodes of the mean size, and is cut off at "
            + Words.number(mostWanted)
            + ".");
    bill.ifPresent(sentence -> addBill(page, run, sentence));
  }

  private static void addBill(Page page, RunFolder run, String sentence) {
    double total = GroupFigures.cost(run.summary().cluster());
    var table = new TextTable("Spent on", "Cost", "Share");
    Costs.byPurpose(run)
        .forEach(
            (purpose, cost) ->
                table.row(inWords(purpose), Words.money(cost), Words.percent(cost / total)));
    page.paragraph(sentence).table(table.row("In all", Words.money(total), Words.percent(1)));
    page.figure(
        "cost-by-queue",
        bars("Cost by queue", QueuePaths.leaves(run.summary())).about(Subject::queue),
        "Each container pays its dominant share of its node, redone work included.");
    page.figure("cost-by-user", bars("Cost by user", run.summary().users()), "");
  }

  /** Returns a bar for each name, with the mean of what its runs spent on each purpose. */
  public static BarChart byPurpose(Map<String, List<RunFolder>> runs) {
    List<List<Map<CostItem.Purpose, Double>>> costs =
        runs.values().stream().map(each -> each.stream().map(Costs::byPurpose).toList()).toList();
    var chart =
        BarChart.stacked(
            "What the money is spent on", List.copyOf(runs.keySet()), Axis.number("Cost"));
    for (CostItem.Purpose purpose : CostItem.Purpose.values()) {
      double[] means =
          costs.stream()
              .mapToDouble(
                  each ->
                      each.stream()
                          .mapToDouble(run -> run.getOrDefault(purpose, 0.0))
                          .average()
                          .orElse(0))
              .toArray();
      if (Arrays.stream(means).anyMatch(mean -> mean > 0)) {
        chart.add(inWords(purpose), color(purpose), means);
      }
    }
    return chart;
  }

  private static BarChart bars(String title, Map<String, GroupStatistics> groups) {
    List<Map.Entry<String, GroupStatistics>> dearest =
        groups.entrySet().stream()
            .filter(group -> GroupFigures.cost(group.getValue()) > 0)
            .sorted(Comparator.comparingDouble(group -> -GroupFigures.cost(group.getValue())))
            .limit(MOST_BARS)
            .toList();
    return BarChart.grouped(
            title, dearest.stream().map(Map.Entry::getKey).toList(), Axis.number("Cost"))
        .add(
            "Cost",
            dearest.stream().mapToDouble(group -> GroupFigures.cost(group.getValue())).toArray());
  }

  private static Color color(CostItem.Purpose purpose) {
    return switch (purpose) {
      case WORK -> Color.BLUE;
      case REDONE -> Color.VERMILION;
      case IDLE -> Color.LIGHT_GREY;
      case STARTING -> Color.TEAL;
      case DRAINING -> Color.ORANGE;
      case ROUNDING -> Color.BLACK;
    };
  }

  private static String inWords(CostItem.Purpose purpose) {
    return switch (purpose) {
      case WORK -> "Work";
      case REDONE -> "Work that was done again";
      case IDLE -> "Idle room on running nodes";
      case STARTING -> "Nodes that were starting";
      case DRAINING -> "Idle room on draining nodes";
      case ROUNDING -> "Rounding up to a second, or to the first minute";
    };
  }
}
