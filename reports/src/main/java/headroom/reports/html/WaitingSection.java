package headroom.reports.html;

import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Source;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.ChartGrid;
import headroom.reports.chart.Subject;
import headroom.reports.explain.Bottleneck;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.series.RunSeries;
import headroom.reports.series.WaitingSeries;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Why work waited: by cause, by queue, over time, and the limits behind it. */
final class WaitingSection {
  private static final int MOST_BARS = 50;
  private static final int MOST_LIMITS = 60;

  private WaitingSection() {}

  static void addTo(Page page, RunFolder run, RunSeries.WaitingByQueue waiting) {
    page.section("Waiting");
    Summary summary = run.summary();
    boolean waited = !waiting.whole().byCause().isEmpty();
    boolean byQueue = waited && QueuePaths.leaves(summary).size() > 1;
    if (waited) {
      page.figure(
          "waiting",
          CauseCharts.overTime("Applications with an unmet request, by cause", waiting.whole()),
          "Blues mean too little room; warm colours are limits in the configuration.");
    } else {
      page.paragraph("No application ever had a request that was not met at once.");
    }
    if (byQueue || GroupFigures.contentionMs(summary.cluster()) > 0) {
      addTotals(page, summary);
    }
    if (byQueue) {
      addOverTime(page, waiting);
    }
    addLimits(page, run);
  }

  private static void addTotals(Page page, Summary summary) {
    List<String> queues =
        GroupTable.ranked(QueuePaths.leaves(summary), MOST_BARS).stream()
            .filter(
                queue ->
                    GroupFigures.lostMs(Objects.requireNonNull(summary.queues().get(queue))) > 0)
            .toList();

    List<GroupStatistics> groups = queues.stream().map(summary.queues()::get).toList();
    BarChart totals = CauseCharts.totals("Where the waiting was", queues, groups);
    page.figure("waiting-by-queue", totals.about(Subject::queue), "");
  }

  private static void addOverTime(Page page, RunSeries.WaitingByQueue waiting) {
    List<Chart> panels = new ArrayList<>();
    for (Map.Entry<String, WaitingSeries> queue : waiting.queues().entrySet()) {
      panels.add(
          CauseCharts.overTime(queue.getKey(), queue.getValue())
              .about(Subject.queue(queue.getKey())));
    }
    page.figure("queue-waiting", new ChartGrid("Waiting in each queue", panels), "");
  }

  private static void addLimits(Page page, RunFolder run) {
    List<Bottleneck> largest =
        Bottleneck.rank(run.limits(), run.summary()).stream().limit(MOST_LIMITS).toList();

    if (largest.isEmpty()) {
      return;
    }
    var table =
        new TextTable(
            "What held work back",
            "Time waited",
            "Idle meanwhile",
            "The arithmetic, and what set it");
    for (Bottleneck bottleneck : largest) {
      BoundLimit evidence = bottleneck.evidence();
      String time = Moments.of(run.summary().origin(), (double) evidence.atMs());
      String source =
          evidence.limit().sources().stream().findFirst().map(WaitingSection::inWords).orElse("");
      table.row(
          bottleneck.queues().size() == 1 ? Subject.queue(evidence.queue()) : Subject.ANY,
          0,
          List.of(
              Words.heading(bottleneck.title()),
              Words.duration((double) bottleneck.unmetMs()),
              Words.memory((double) bottleneck.meanIdleMb()),
              "For user %s at %s: %s%s"
                  .formatted(evidence.user(), time, bottleneck.arithmetic(), source)));
    }
    page.heading("The limits that cost most").table(table.foldedAt(5));
  }

  private static String inWords(Source source) {
    String origin = Objects.toString(source.location(), "a default");
    return "\n" + source.property() + " = " + source.value() + " (" + origin + ")";
  }
}
