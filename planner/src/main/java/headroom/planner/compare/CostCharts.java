package headroom.planner.compare;

import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.chart.Axis;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.format.Words;
import headroom.reports.html.CostSection;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupFigures;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of a comparison's page that sets each variant's cost against what it buys. */
final class CostCharts {
  private CostCharts() {}

  static void addTo(Page page, Comparison comparison, CostChoice choice) {
    page.section("Cost").table(table(comparison, choice));
    page.note(
        "A variant is unbeaten if no other is at least as good in %s, and better in one of them. Each bill ends with its run's last application."
                .formatted(choice.measures())
            + (choice.cheapestFirst().get(0).runs().size() > 1
                ? " The figures are means over the seeds."
                : ""));
    for (Target statistic : choice.statistics()) {
      page.figure(
          "cost-" + statistic.queue() + "-" + statistic.statistic(),
          chart(comparison, choice, statistic),
          "Lower and further left is better, and large dots are unbeaten. A variant whose statistic is 'never' has no point.");
    }
    Map<String, List<RunFolder>> runs = new LinkedHashMap<>();
    for (PricedVariant variant : choice.cheapestFirst()) {
      runs.put(
          variant.label(),
          comparison.finished().stream()
              .filter(each -> each.variant().keysWithoutSeed().equals(variant.keys()))
              .map(Comparison.Finished::run)
              .toList());
    }
    page.figure("cost-by-purpose", CostSection.byPurpose(runs), "");
  }

  private static TextTable table(Comparison comparison, CostChoice choice) {
    boolean hasTargets = !comparison.baseline().verdicts().isEmpty();
    List<String> columns = new ArrayList<>(List.of("Variant", "Cost"));
    choice.statistics().forEach(each -> columns.add(Words.heading(each.name())));
    if (comparison.hasDeadlines()) {
      columns.add("Missed deadlines");
    }
    if (hasTargets) {
      columns.add("Targets");
    }
    columns.add("Unbeaten");
    var table = new TextTable(columns);
    for (PricedVariant variant : choice.cheapestFirst()) {
      List<String> cells = new ArrayList<>(List.of(variant.label(), variant.costInWords()));
      choice.statistics().forEach(each -> cells.add(each.format(variant.value(each))));
      if (comparison.hasDeadlines()) {
        cells.add(Words.number(variant.missedDeadlines()));
      }
      if (hasTargets) {
        cells.add(targets(variant));
      }
      cells.add(choice.unbeaten().contains(variant) ? "yes" : "no");
      table.row(cells);
    }
    return table;
  }

  private static String targets(PricedVariant variant) {
    if (variant.runs().size() > 1) {
      return "met with %s of %s seeds".formatted(variant.seedsThatMeet(), variant.runs().size());
    }
    return variant.meets() ? "met" : "not met";
  }

  private static Chart chart(Comparison comparison, CostChoice choice, Target statistic) {
    var chart =
        new Chart("Cost against " + statistic.name(), Axis.number("Cost"), statistic.axis());
    List<PricedVariant> unbeaten = choice.unbeaten();
    List<PricedVariant> all = choice.cheapestFirst();
    boolean namesUnbeaten = unbeaten.size() < Color.DISTINCT_LINES;
    // With several statistics, the unbeaten lie on no falling line in any one of them.
    if (choice.statistics().size() == 1 && unbeaten.size() > 1 && namesUnbeaten) {
      add(chart, "Unbeaten", Style.GUIDE, Color.GREY, unbeaten, statistic);
    }
    List<PricedVariant> named =
        all.size() < Color.DISTINCT_LINES ? all : namesUnbeaten ? unbeaten : List.of();
    List<PricedVariant> beaten =
        all.stream().filter(each -> !named.contains(each) && !unbeaten.contains(each)).toList();
    if (!beaten.isEmpty()) {
      add(chart, "Beaten", Style.POINTS, Color.GREY, beaten, statistic);
    }
    if (!namesUnbeaten) {
      add(chart, "Unbeaten", Style.MARKS, Color.BLUE, unbeaten, statistic);
    }
    for (PricedVariant variant : named) {
      boolean isUnbeaten = unbeaten.contains(variant);
      add(
          chart,
          variant.label() + (isUnbeaten ? " (unbeaten)" : ""),
          isUnbeaten ? Style.MARKS : Style.POINTS,
          Color.nth(named.indexOf(variant)),
          List.of(variant),
          statistic);
    }
    comparison.baseline().verdicts().stream()
        .map(TargetResult::target)
        .filter(target -> target.statistic().equals(GroupFigures.COST) && target.queue().isEmpty())
        .forEach(
            budget -> chart.verticalLine("Budget: " + Words.money(budget.bound()), budget.bound()));
    // A label on the axis would cover the dots there.
    return statistic.bound() > 0
        ? chart.horizontalLine("Target: " + statistic.format(statistic.bound()), statistic.bound())
        : chart;
  }

  private static void add(
      Chart chart,
      String name,
      Style style,
      Color color,
      List<PricedVariant> variants,
      Target statistic) {
    chart.add(
        name,
        style,
        color,
        variants.stream().mapToDouble(PricedVariant::cost).toArray(),
        variants.stream().mapToDouble(each -> each.value(statistic)).toArray());
  }
}
