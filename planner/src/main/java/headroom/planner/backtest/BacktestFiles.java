package headroom.planner.backtest;

import headroom.engine.input.Warnings;
import headroom.planner.run.Premises;
import headroom.planner.run.RunSpec;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Style;
import headroom.reports.chart.Subject;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.html.Caveats;
import headroom.reports.html.RunReport;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes {@code backtest.csv} and the report. */
final class BacktestFiles {
  static final String TABLE = "backtest.csv";

  private static final int MOST_POINTS = 5000;
  private static final int MOST_BARS = 50;
  private static final double SHORTEST_MS = 100;

  private BacktestFiles() {}

  static void write(RunSpec spec, Backtest backtest, Path folder, Warnings warnings) {
    List<String> columns =
        Stream.concat(Stream.of("queue"), backtest.all().figures().keySet().stream()).toList();
    TextTable shown = new TextTable(Backtest.HEADER.stream().map(Words::heading).toList());
    try (CsvWriter table = new CsvWriter(folder.resolve(TABLE), columns)) {
      for (Backtest.QueueFit queue : backtest.rows()) {
        table.text(queue.queue());
        queue.figures().values().forEach(table::decimal);
        table.endRow();
        shown.row(
            queue.equals(backtest.all()) ? Subject.ANY : Subject.queue(queue.queue()),
            0,
            queue.cells());
      }
    }
    Page page =
        new Page("How far to trust the simulation", RunReport.setting(backtest.summary()))
            .premises(Premises.of(spec, List.of(backtest.summary()), List.of()))
            .findings(backtest.findings(), backtest.beyondHistory())
            .tiles(
                List.of(
                    tile("Mean wait", backtest.all().waits()),
                    tile("Mean runtime", backtest.all().runtimes())));
    page.section("Means by queue")
        .table(shown)
        .note(
            "The error is positive where the simulation takes longer. Where waits are a second or two, a large percentage means little. The last column is the spread of the runtime's error over shifts of timing, which move the nodes' heartbeats, submissions and start-ups by up to a second.");
    addCharts(page, backtest, "wait", Backtest.QueueFit::waits);
    addCharts(page, backtest, "runtime", Backtest.QueueFit::runtimes);
    Caveats.addTo(page, List.of(backtest.summary()));
    page.write(folder, warnings);
  }

  private static Page.Tile tile(String label, BacktestFit fit) {
    return new Page.Tile(
        label + ", error",
        fit.errorText(),
        Words.duration(fit.simulatedMeanMs())
            + " simulated, "
            + Words.duration(fit.recordedMeanMs())
            + " recorded");
  }

  private static void addCharts(
      Page page,
      Backtest backtest,
      String measure,
      Function<Backtest.QueueFit, BacktestFit> fitOf) {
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
            .about(Subject::queue)
            .add(
                "Recorded",
                queues.stream().map(fitOf).mapToDouble(BacktestFit::recordedMeanMs).toArray())
            .add(
                "Simulated",
                queues.stream().map(fitOf).mapToDouble(BacktestFit::simulatedMeanMs).toArray());
    page.section("The " + measure)
        .figure(
            "backtest-mean-" + measure, means, "The queues with the most applications come first.")
        .figure(
            "backtest-" + measure,
            scatter(measure, fitOf.apply(backtest.all())),
            "Each point is an application. Above the line, the simulation is too pessimistic. Times below "
                + Words.duration(SHORTEST_MS)
                + " are drawn as that.");
  }

  /** Logarithmic, because a few long applications would press all others into a corner. */
  private static Chart scatter(String measure, BacktestFit fit) {
    double[] recordedMs = fit.recordedMs();
    double[] simulatedMs = fit.simulatedMs();
    int[] shown = sampled(recordedMs, simulatedMs);
    double[] x = visible(recordedMs, shown);
    DoubleSummaryStatistics range = Arrays.stream(x).summaryStatistics();
    double[] diagonal = {range.getMin(), range.getMax()};
    return new Chart(
            "Simulated against recorded " + measure,
            Axis.duration("Recorded " + measure).log(),
            Axis.duration("Simulated " + measure).log())
        .add("Applications", Style.POINTS, x, visible(simulatedMs, shown))
        .add("Exact", Style.GUIDE, diagonal, diagonal);
  }

  /** Returns applications at even steps, and from each step the one that fits worst as well. */
  private static int[] sampled(double[] recordedMs, double[] simulatedMs) {
    int step = 1 + 2 * recordedMs.length / MOST_POINTS;
    Comparator<Integer> byError =
        Comparator.comparingDouble(app -> Math.abs(simulatedMs[app] - recordedMs[app]));
    return IntStream.iterate(0, first -> first < recordedMs.length, first -> first + step)
        .flatMap(
            first ->
                IntStream.of(
                    first,
                    IntStream.range(first, Math.min(recordedMs.length, first + step))
                        .boxed()
                        .max(byError)
                        .orElseThrow()))
        .distinct()
        .toArray();
  }

  private static double[] visible(double[] timesMs, int[] apps) {
    return Arrays.stream(apps).mapToDouble(app -> Math.max(SHORTEST_MS, timesMs[app])).toArray();
  }
}
