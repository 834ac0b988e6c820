package headroom.planner.advise;

import headroom.engine.input.Warnings;
import headroom.planner.run.Premises;
import headroom.planner.run.RunSpec;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.html.CauseCharts;
import headroom.reports.html.Caveats;
import headroom.reports.html.RunReport;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.SummaryJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code advice.csv} and the report. */
public final class AdviceFiles {
  private static final String TABLE = "advice.csv";

  public static final List<String> NAMES = List.of(TABLE, Page.FILE);

  private AdviceFiles() {}

  public static void write(RunSpec spec, Advice advice, Path folder, Warnings warnings) {
    List<TriedChange> runs = new ArrayList<>(List.of(advice.asItIs()));
    runs.addAll(advice.all());
    try (CsvWriter table =
        new CsvWriter(
            folder.resolve(TABLE),
            StatisticColumns.columns(
                List.of("number", "change", "gain"), advice.baseline(), "ending"))) {
      for (int number = 0; number < runs.size(); number++) {
        TriedChange item = runs.get(number);
        table.number(number).text(item.change().text()).decimal(item.gain());
        StatisticColumns.addCells(table, item.summary());
        table.text(SummaryJson.ending(item.summary())).endRow();
      }
    }
    List<String> targets =
        advice.asItIs().verdicts(advice.metric().targets()).stream()
            .map(result -> Premises.verdict(result) + ", as it is")
            .toList();
    page(advice, runs)
        .premises(Premises.of(spec, List.of(advice.baseline()), targets))
        .write(folder, warnings);
  }

  private static Page page(Advice advice, List<TriedChange> runs) {
    Page page =
        new Page("What to change", RunReport.setting(advice.baseline()))
            .findings(advice.findings());
    List<String> names = new ArrayList<>(List.of(name(0, "")));
    advice.labels().forEach(label -> names.add(name(names.size(), label)));
    var table =
        new TextTable(
            StatisticColumns.headlineHeader("Change").stream().map(Words::heading).toList());
    for (int number = 0; number < runs.size(); number++) {
      table.row(
          StatisticColumns.headlineRow(
              runs.get(number).summary(),
              name(
                  number,
                  Words.listing(
                      ChangeLabels.settings(runs.get(number).change()), Integer.MAX_VALUE))));
    }
    if (GroupFigures.cost(advice.baseline().cluster()) > 0 && runs.size() > 1) {
      page.section("Cost")
          .figure(
              "cost",
              BarChart.grouped("The cost under each change", names, Axis.number("Cost"))
                  .add(
                      "Cost",
                      runs.stream()
                          .mapToDouble(item -> GroupFigures.cost(item.summary().cluster()))
                          .toArray()),
              "");
    }
    page.section("Measured gains")
        .figure(
            "advice",
            chart(advice.metric().target(), names, runs),
            "Each bar is a whole run, measured over the applications that finish with and without the change. Shorter is better.")
        .table(table);
    if (advice.baseline().cluster().unmetMs() > 0) {
      // Safeguards come last. They add waiting on purpose, and would dwarf the others.
      int relieving = runs.size() - advice.safeguards().size();
      page.figure(
          "waiting",
          CauseCharts.totals(
              "Why work waited",
              names.subList(0, relieving),
              runs.stream().limit(relieving).map(item -> item.summary().cluster()).toList()),
          "Lifting one limit often reveals the next.");
    }
    if (runs.size() > 1) {
      page.section("The changes");
    }
    for (int number = 1; number < runs.size(); number++) {
      TriedChange item = runs.get(number);
      page.heading(number + ". " + advice.title(item))
          .paragraph(Words.heading(advice.effect(item)))
          .bullets(advice.sideEffects(item))
          .code(ConfigSnippets.of(item.change()));
    }
    Caveats.addTo(page, List.of(advice.baseline()));
    return page;
  }

  private static String name(int number, String settings) {
    return number == 0 ? "As it is" : number + ". " + settings;
  }

  private static BarChart chart(Target target, List<String> names, List<TriedChange> runs) {
    var chart =
        BarChart.grouped("The " + target.name() + " under each change", names, target.axis());
    if (runs.stream().mapToDouble(TriedChange::before).distinct().count() > 1) {
      chart.add(
          "The same applications as it is",
          runs.stream().mapToDouble(TriedChange::before).toArray());
    }
    return chart.add(target.name(), runs.stream().mapToDouble(TriedChange::after).toArray());
  }
}
