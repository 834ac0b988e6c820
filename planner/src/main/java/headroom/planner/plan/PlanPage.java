package headroom.planner.plan;

import headroom.engine.input.Units;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.planner.run.Premises;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.format.Words;
import headroom.reports.html.CauseCharts;
import headroom.reports.html.Caveats;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The report of a plan: the answers, and the curves that they were read from. */
final class PlanPage {
  /** Values that lie further apart than this factor get a logarithmic axis. */
  private static final int WIDEST_LINEAR_SPAN = 20;

  private PlanPage() {}

  static Page of(Plan plan) {
    PlanRequest request = plan.request();
    NodeGroup today = request.findGroup(request.spec().scenario());
    Page page =
        new Page(
                "How many nodes",
                String.format(
                    "Today: %s of %s and %s vcores",
                    Words.count(today.count(), today.name() + " node"),
                    Words.memory((double) today.size().memoryMb()),
                    Words.number((double) today.size().milliVcores() / Size.MILLI)))
            .decision(PlanDecision.sentence(plan))
            .premises(
                Premises.ofOtherSizes(
                    request.spec(),
                    plan.answers().stream().map(SizeCurve::finalRun).toList(),
                    plan.answers().get(0).label(),
                    targets(plan)))
            .findings(plan.findings(), plan.beyondHistory())
            .tiles(plan.answers().stream().map(curve -> tile(plan, curve, today.count())).toList());

    page.section(request.shapes().isEmpty() ? "What it takes" : "Node types").table(answers(plan));
    if (request.spare() > 0) {
      page.note(
          "The numbers of nodes include "
              + request.spare()
              + " spare. All other figures but the cost are those with the spare nodes failed.");
    }
    page.section("The curve");
    for (Target target : request.targets()) {
      page.figure(
          "plan-" + target.queue() + "-" + target.statistic(),
          chart(plan, target),
          "Each point is a whole run. A size has none if its run was stopped as certain to miss, and may have none if some applications never finish.");
    }
    page.figure(
        "waiting",
        causes(plan.answers().get(0)),
        "Blues mean too little room. Warm colours are limits in the configuration, which a setting may lift for free.");
    if (!plan.seeds().isEmpty()) {
      page.section("Chance").table(seeds(plan));
      page.note(
          "The seed draws the copies that growth adds, and when spot nodes are lost. All other figures are those of the deciding seed.");
    }
    page.section("Sizes tried").table(sizes(plan));
    Caveats.addTo(page, plan.curves().stream().map(SizeCurve::finalRun).toList());
    return page;
  }

  /** Returns the verdicts at each answer, or else at the largest size that was tried. */
  private static List<String> targets(Plan plan) {
    List<String> lines = new ArrayList<>();
    for (SizeCurve curve : plan.answers()) {
      int nodes = curve.answer().orElseGet(() -> curve.summaries().lastKey());
      curve
          .verdicts(nodes)
          .forEach(
              result ->
                  lines.add(
                      Premises.verdict(result)
                          + ", with "
                          + Words.count(nodes, "node")
                          + " at "
                          + curve.label()));
      plan.cost(curve).stream()
          .flatMap(cost -> cost.budgets().stream())
          .forEach(budget -> lines.add(Premises.verdict(budget) + ", at " + curve.label()));
    }
    return lines;
  }

  private static Page.Tile tile(Plan plan, SizeCurve curve, int nodesToday) {
    String load = Words.heading(curve.label());
    NodeRange range = plan.range(curve).filter(NodeRange::isWide).orElse(null);
    if (range != null) {
      return new Page.Tile(
          load,
          range.inWords(),
          curve.answer().isPresent()
              ? "the best estimate is " + Words.number(curve.answer().getAsInt())
              : "no size may be enough");
    }
    if (curve.answer().isEmpty()) {
      return new Page.Tile(
          load, curve.isHopeless() ? "No size" : "No size tried", "meets the targets");
    }
    int nodes = curve.answer().getAsInt();
    String remark;
    if (curve.shape().isPresent()) {
      remark = Units.formatNumber(curve.pricePerHour()) + " an hour";
    } else if (nodes == nodesToday) {
      remark = "as today";
    } else {
      remark =
          Words.number(Math.abs(nodes - nodesToday))
              + (nodes > nodesToday ? " more" : " fewer")
              + " than today";
    }
    remark +=
        plan.seeds(curve)
            .map(SeedRange::nodes)
            .filter(NodeRange::isWide)
            .map(bySeed -> "; " + bySeed.inWords() + " by seed")
            .orElse("");
    return new Page.Tile(load, Words.count(nodes, "node"), remark);
  }

  private static TextTable answers(Plan plan) {
    boolean priced = !plan.request().shapes().isEmpty();
    List<String> columns =
        new ArrayList<>(
            List.of("Load", "Nodes", "Cluster's memory", "Cluster's vcores", "Memory in use"));
    if (priced) {
      columns.add("Price an hour");
    }
    if (plan.curves().stream()
        .flatMap(curve -> plan.cost(curve).stream())
        .anyMatch(bill -> bill.cost() > 0)) {
      columns.add("Cost");
    }
    var table = new TextTable(columns);
    for (SizeCurve curve : plan.curves()) {
      String range =
          plan.range(curve)
              .filter(NodeRange::isWide)
              .map(nodes -> " (" + nodes.inWords() + ")")
              .orElse("");
      if (curve.answer().isEmpty()) {
        table.row(
            curve.label(),
            (curve.isHopeless() ? "none is enough" : "none up to --max-nodes") + range);
      } else {
        GroupStatistics cluster = curve.finalRun().cluster();
        List<String> cells =
            new ArrayList<>(
                List.of(
                    curve.label(),
                    Words.number(curve.answer().getAsInt()) + range,
                    Words.memory(cluster.value("peak_total_mb")),
                    Words.number(cluster.value("peak_total_vcores")),
                    Words.percent(cluster.value("memory_utilization"))));
        if (priced) {
          cells.add(Units.formatNumber(curve.pricePerHour()));
        }
        plan.cost(curve).ifPresent(bill -> cells.add(Words.money(bill.cost())));
        table.row(cells);
      }
    }
    return table;
  }

  private static TextTable seeds(Plan plan) {
    var table =
        new TextTable(
            List.of(
                "Load",
                "Seeds",
                "Nodes with the easiest",
                "Nodes with the hardest",
                "Deciding seed"));
    for (SeedRange seeds : plan.seeds()) {
      NodeRange range = seeds.nodes();
      table.row(
          seeds.deciding().label(),
          Words.number(seeds.curves().size()),
          orNone(range.low()),
          orNone(range.high()),
          String.valueOf(seeds.deciding().seed()));
    }
    return table;
  }

  private static String orNone(OptionalInt nodes) {
    return nodes.isPresent() ? Words.number(nodes.getAsInt()) : "none is enough";
  }

  private static Chart chart(Plan plan, Target target) {
    List<SizeCurve> all =
        Stream.concat(
                plan.curves().stream(),
                plan.seeds().stream().flatMap(range -> range.curves().stream()))
            .distinct()
            .toList();
    DoubleStream sizes =
        all.stream()
            .flatMap(curve -> curve.summaries().keySet().stream())
            .mapToDouble(nodes -> nodes);
    DoubleStream values =
        all.stream()
            .flatMap(curve -> curve.summaries().values().stream())
            .mapToDouble(target::value);
    var chart =
        new Chart(
            Words.heading(target.name()) + " by number of nodes",
            scaled(Axis.number("Number of " + plan.request().group() + " nodes"), sizes),
            target.bound() > 0
                ? scaled(
                    target.axis(), DoubleStream.concat(values, DoubleStream.of(target.bound())))
                : target.axis());
    for (SizeCurve curve : plan.curves()) {
      chart.add(
          curve.label(),
          Style.DOTTED_LINE,
          curve.summaries().keySet().stream().mapToDouble(nodes -> nodes).toArray(),
          curve.summaries().values().stream().mapToDouble(target::value).toArray());
    }
    for (SeedRange seeds : plan.seeds()) {
      List<Map.Entry<Integer, Summary>> others =
          seeds.curves().stream()
              .filter(curve -> !curve.equals(seeds.deciding()))
              .flatMap(curve -> curve.summaries().entrySet().stream())
              .toList();
      chart.add(
          seeds.deciding().label() + ", other seeds",
          Style.POINTS,
          Color.nth(plan.curves().indexOf(seeds.deciding())),
          others.stream().mapToDouble(Map.Entry::getKey).toArray(),
          others.stream().map(Map.Entry::getValue).mapToDouble(target::value).toArray());
    }
    for (SizeCurve curve : plan.answers()) {
      curve.answer().ifPresent(nodes -> chart.verticalLine(Words.count(nodes, "node"), nodes));
    }
    return chart.horizontalLine("Target: " + target.format(target.bound()), target.bound());
  }

  /** Too small a cluster may be worse by orders of magnitude, which would flatten the rest. */
  private static Axis scaled(Axis axis, DoubleStream values) {
    DoubleSummaryStatistics range =
        values.filter(value -> value > 0 && Double.isFinite(value)).summaryStatistics();
    return range.getMax() > WIDEST_LINEAR_SPAN * range.getMin() ? axis.log() : axis;
  }

  private static BarChart causes(SizeCurve curve) {
    return CauseCharts.totals(
        "Why work waited, at " + curve.label(),
        curve.summaries().keySet().stream().map(nodes -> Words.count(nodes, "node")).toList(),
        curve.summaries().values().stream().map(Summary::cluster).toList());
  }

  private static TextTable sizes(Plan plan) {
    var table =
        new TextTable(
            StatisticColumns.headlineHeader("Load", "Nodes", "Targets", "Memory in use").stream()
                .map(Words::heading)
                .toList());
    for (SizeCurve curve : plan.curves()) {
      for (int nodes : curve.sizes()) {
        Summary summary = curve.summaries().get(nodes);
        if (summary == null) {
          table.row(curve.label(), Words.number(nodes), "not met, so stopped early");
        } else {
          table.row(
              StatisticColumns.headlineRow(
                  summary,
                  curve.label(),
                  Words.number(nodes),
                  verdict(curve, nodes),
                  Words.percent(summary.cluster().value("memory_utilization"))));
        }
      }
    }
    return table;
  }

  private static String verdict(SizeCurve curve, int nodes) {
    long lost = curve.verdicts(nodes).get(0).lost();
    if (lost > 0) {
      return "loses " + Words.count(lost, "application");
    }
    return curve.met(nodes) ? "met" : "not met";
  }
}
