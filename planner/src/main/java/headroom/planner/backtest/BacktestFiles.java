package headroom.planner.backtest;

import headroom.engine.input.Warnings;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Style;
import headroom.reports.format.CsvWriter;
import headroom.reports.html.Caveats;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes {@code backtest.csv} and the report. */
final class BacktestFiles {
  private static final int MOST_POINTS = 5000;
  private static final int MOST_BARS = 50;

  private BacktestFiles() {}

  static void write(Backtest backtest, Path folder, Warnings warnings) {
    List<String> columns =
        Stream.concat(Stream.of("queue"), backtest.all().figures().keySet().stream()).toList();
    TextTable shown = new TextTable(Backtest.HEADER);
    try (CsvWriter table = new CsvWriter(folder.resolve("backtest.csv"), columns)) {
      for (Backtest.QueueFit queue : backtest.rows()) {
        table.text(queue.queue());
        queue.figures().values().forEach(table::decimal);
        table.endRow();
        shown.row(queue.cells());
      }
    }
    Page page =
        new Page("Backtest", "Simulated beside recorded waits and runtimes")
            .findings(backtest.findings());
    page.section("Means by queue").table(shown);
    addCharts(page, backtest, "wait", Backtest.QueueFit::waits);
    addCharts(page, backtest, "runtime", Backtest.QueueFit::runtimes);
    Caveats.addTo(page, List.of(backtest.summary()));
    page.write(folder, warnings);
  }

  private static void addCharts(
      Page page, Backtest backtest, String measure, Function<Backtest.QueueFit, Fit> fitOf) {
    List<Backtest.QueueFit> queues =
        backtest.queues().stream()
            .sorted(Comparator.comparingInt(queue -> -queue.waits().applications()))
            .limit(MOST_BARS)
            .toList();
    BarChart means =
        BarChart.grouped(
                "Mean " + measure + " by queue",
                queues.stream().map(Backtest.QueueFit::queue).toList(),
                Axis.duration("Mean " + measure))
            .add("recorded", queues.stream().map(fitOf).mapToDouble(Fit::recordedMeanMs).toArray())
            .add(
                "simulated",
                queues.stream().map(fitOf).mapToDouble(Fit::simulatedMeanMs).toArray());
    page.section("The " + measure)
        .figure(
            "backtest-mean-" + measure, means, "The queues with the most applications come first.")
        .figure(
            "backtest-" + measure,
            scatter(measure, fitOf.apply(backtest.all())),
            "Each point is an application. Above the line, the simulation is too pessimistic.");
  }

  private static Chart scatter(String measure, Fit fit) {
    double[] recordedMs = fit.recordedMs();
    double[] simulatedMs = fit.simulatedMs();
    int step = 1 + recordedMs.length / MOST_POINTS;
    List<Integer> shown =
        IntStream.range(0, recordedMs.length)
            .filter(app -> app % step == 0)
            .boxed()
            .sorted(Comparator.comparingDouble(app -> recordedMs[app]))
            .toList();
    double[] diagonal = {0, recordedMs[shown.get(shown.size() - 1)]};
    return new Chart(
            "Simulated against recorded " + measure,
            Axis.duration("Recorded " + measure),
            Axis.duration("Simulated " + measure))
        .add(
            "applications",
            Style.POINTS,
            shown.stream().mapToDouble(app -> recordedMs[app]).toArray(),
            shown.stream().mapToDouble(app -> simulatedMs[app]).toArray())
        .add("exact", Style.GUIDE, diagonal, diagonal);
  }
}
