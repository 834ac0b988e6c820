package headroom.reports.html;

import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Endings;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.Page.Tile;
import headroom.reports.page.TextTable;
import headroom.reports.series.AppRanking;
import headroom.reports.series.RunSeries;
import headroom.reports.series.TimeBuckets;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.util.List;
import java.util.stream.Stream;

/** The report of one run. */
public final class RunReport {
  private static final int MOST_CHARTED_QUEUES = 250;

  private RunReport() {}

  /** Builds the page, which opens with an overview and then the findings. */
  public static Page page(RunFolder run, List<String> findings) {
    Summary summary = run.summary();
    var page = new Page("Cluster simulation", setting(summary)).startingAt(summary.origin());
    var series = new RunSeries(run);
    List<String> charted = GroupTable.ranked(QueuePaths.leaves(summary), MOST_CHARTED_QUEUES);
    Endings.earlyEnd(summary).ifPresent(page::alert);
    BeyondHistory.sentences(summary).forEach(page::alert);
    if (summary.cluster().applications() == 0) {
      page.alert("No application was submitted, so there is nothing to chart.");
      QueueSection.addTo(page, summary, series, charted);
    } else {
      Endings.refusals(summary.cluster()).ifPresent(page::alert);
      page.findings(Stream.concat(Overview.of(run).stream(), findings.stream()).toList())
          .tiles(tiles(summary.cluster()));
      var apps = new AppRanking(run);
      WaitingSection.addTo(page, run, series.waiting(charted));
      ClusterSection.addTo(page, summary, series);
      CostSection.addTo(page, run, series);
      QueueSection.addTo(page, summary, series, charted);
      UserSection.addTo(page, summary, series, apps);
      AppSection.addTo(page, run, apps);
    }
    Caveats.addTo(page, List.of(summary));
    addProvenance(page, summary, series.buckets());
    return page;
  }

  /** Returns what was simulated, in one line. */
  public static String setting(Summary summary) {
    GroupStatistics cluster = summary.cluster();
    return String.join(
        " · ",
        "Scheduler: " + summary.scheduler(),
        String.format(
            "%s with %s and %s vcores",
            Words.count((long) cluster.value("peak_nodes"), "node"),
            Words.memory(cluster.value("peak_total_mb")),
            Words.number(cluster.value("peak_total_vcores"))),
        Words.duration((double) summary.endMs())
            + " simulated"
            + summary.origin().map(date -> " from " + Moments.inFull(date)).orElse(""),
        Words.count((long) cluster.value("containers"), "container"));
  }

  static List<Tile> tiles(GroupStatistics cluster) {
    long unfinished = GroupFigures.unfinished(cluster);
    double peakUse = cluster.value("peak_used_mb") / Math.max(1, cluster.value("peak_total_mb"));
    return List.of(
        new Tile(
            "Applications",
            Words.number((double) cluster.applications()),
            unfinished == 0
                ? "all finished"
                : Words.number((double) unfinished) + " did not finish"),
        new Tile(
            "Wait to start, p95",
            Words.duration(cluster.value("p95_wait")),
            "median " + Words.duration(cluster.value("p50_wait"))),
        new Tile(
            "Slowdown, p95",
            Words.times(cluster.value("p95_slowdown")),
            "median " + Words.times(cluster.value("p50_slowdown"))),
        new Tile(
            "Mean runtime",
            Words.duration(GroupFigures.runtimeMs(cluster)),
            "of those that finished"),
        new Tile(
            "Memory in use",
            Words.percent(cluster.value("memory_utilization")),
            "peak " + Words.percent(peakUse)),
        new Tile(
            "Queue fairness",
            Words.number(cluster.value("mean_jain_queues")),
            "1 is best; users " + Words.number(cluster.value("mean_jain_users"))));
  }

  private static void addProvenance(Page page, Summary summary, TimeBuckets buckets) {
    page.heading("How this page was made");
    String steps =
        " Each step of a curve covers "
            + Words.duration((double) buckets.bucketMs())
            + " or more and shows the highest sample in it; for headroom and fairness, the lowest.";
    page.paragraph(
        String.format(
            "The cluster was sampled every %s.%s p95 is the value that 95%% of applications stay"
                + " within. Slowdown is an application's runtime over its runtime if every request"
                + " were met at once. Mean runtimes are those of the applications that finished.",
            Words.duration((double) summary.sampleMs()),
            buckets.coverSeveralSamples() ? steps : ""));
    if (!summary.digests().isEmpty()) {
      var inputs = new TextTable("Input", "Digest");
      summary.digests().forEach(inputs::row);
      page.table(inputs);
    }
  }
}
