package headroom.planner.advise;

import headroom.engine.input.Warnings;
import headroom.planner.run.Statistics;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.html.Caveats;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes {@code advice.csv} and the report. */
public final class AdviceFiles {
  private AdviceFiles() {}

  public static void write(Advice advice, Path folder, Warnings warnings) {
    List<Advice.Item> runs =
        new ArrayList<>(List.of(new Advice.Item(Proposal.NONE, advice.baseline(), 0)));
    runs.addAll(advice.all());
    try (CsvWriter table =
        new CsvWriter(
            folder.resolve("advice.csv"),
            Statistics.columns(List.of("number", "change", "gain"), advice.baseline(), "ending"))) {
      for (int number = 0; number < runs.size(); number++) {
        Advice.Item item = runs.get(number);
        table.number(number).text(item.change().text()).decimal(item.gain());
        Statistics.addCells(table, item.summary());
        table.text(Statistics.ending(item.summary())).endRow();
      }
    }
    page(advice, runs).write(folder, warnings);
  }

  private static Page page(Advice advice, List<Advice.Item> runs) {
    Page page =
        new Page("What to change", "Each change was proved by a whole run of the workload")
            .findings(advice.findings());
    List<String> names =
        IntStream.range(0, runs.size())
            .mapToObj(number -> number == 0 ? "As it is" : "Change " + number)
            .toList();
    TextTable table = new TextTable(Statistics.headlineHeader("", "Relieves"));
    for (int number = 0; number < runs.size(); number++) {
      table.row(
          Statistics.headlineRow(
              runs.get(number).summary(),
              names.get(number),
              String.join("; ", runs.get(number).change().reasons())));
    }
    page.section("Measured gains")
        .figure("advice", chart(advice.yardstick(), names, runs), "Shorter is better.")
        .table(table);
    for (int number = 1; number < runs.size(); number++) {
      Advice.Item item = runs.get(number);
      if (number == 1) {
        page.section("The changes");
      }
      page.heading(names.get(number))
          .paragraph(
              "Against " + Words.listing(item.change().reasons(), 4) + ": " + advice.effect(item))
          .bullets(advice.sideEffects(item))
          .code(Snippets.of(item.change()));
    }
    Caveats.addTo(page, List.of(advice.baseline()));
    return page;
  }

  private static BarChart chart(Yardstick yardstick, List<String> names, List<Advice.Item> runs) {
    Axis axis =
        yardstick.target().isFactor()
            ? Axis.number(yardstick.name() + " (× the ideal runtime)")
            : Axis.duration(yardstick.name());
    return BarChart.grouped("The " + yardstick.name() + " under each change", names, axis)
        .add(
            yardstick.name(),
            runs.stream().mapToDouble(item -> yardstick.target().value(item.summary())).toArray());
  }
}
