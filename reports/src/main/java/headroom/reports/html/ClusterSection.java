package headroom.reports.html;

import static headroom.reports.html.ColumnCurve.chart;
import static headroom.reports.html.ColumnCurve.steps;
import static headroom.reports.stats.GroupFigures.lostMbSeconds;

import headroom.engine.resources.Resources;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.ChartGrid;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.chart.Subject;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.series.RunSeries;
import headroom.reports.series.SeriesByColumn;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import headroom.reports.tables.ResourceColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cluster as a whole: use, demand, partitions, fairness, offers and lost work. */
final class ClusterSection {
  static final Axis FAIRNESS = Axis.number("Jain's index (1 is fair)");
  private static final int MOST_OTHER_RESOURCES = 12;
  private static final int MOST_BARS = 50;

  private ClusterSection() {}

  static void addTo(Page page, Summary summary, RunSeries series) {
    RunSeries.ClusterSeries cluster = series.cluster();
    page.section("Cluster");
    page.figure(
        "cluster-memory",
        memoryChart("Memory in use", cluster.whole()),
        wasteInWords(summary.cluster()));
    addDemandAndOtherResources(page, summary, series, cluster.whole());
    if (summary.hasContention()) {
      CoreSection.addTo(page, summary, cluster.whole());
    }
    addPartitions(page, cluster.partitions());
    ColumnCurve users = steps("jain_users", "Among users", Color.ORANGE);
    ColumnCurve queues = steps("jain_queues", "Among queues", Color.BLUE);
    page.figure(
        "fairness",
        chart("Fairness", FAIRNESS, cluster.fairness(), users, queues),
        "Use against the weighted max-min share, among those with demand. One of n having"
            + " everything gives 1/n.");
    series.offers().ifPresent(offers -> addOffers(page, summary, offers));
    addLostWork(page, summary);
  }

  private static Chart memoryChart(String title, SeriesByColumn series) {
    var chart = new Chart(title, Axis.time(), ColumnCurve.MEMORY);
    Stream.of(
            ColumnCurve.USED,
            steps("reserved_mb", "Reserved", Color.GREEN),
            steps("stranded_mb", "Stranded", Color.ORANGE),
            ColumnCurve.limit("total_mb", "Total", Color.BLACK))
        .filter(curve -> series.any(curve.column()))
        .forEach(curve -> curve.addTo(chart, series.get(curve.column())));
    return chart;
  }

  private static String wasteInWords(GroupStatistics cluster) {
    double roundingMb = cluster.value("mean_rounding_mb");
    double strandedMb = cluster.value("mean_stranded_mb");
    String rounding = ", " + Words.memory(roundingMb) + " of it beyond what the workload asked for";
    String stranded =
        Words.memory(strandedMb)
            + " was stranded: free, but on nodes that no pending request fits.";
    return String.format(
        "On average %s was in use%s.%s",
        Words.memory(cluster.value("mean_used_mb")),
        roundingMb > 0 ? rounding : "",
        strandedMb > 0 ? " " + stranded : "");
  }

  private static void addDemandAndOtherResources(
      Page page, Summary summary, RunSeries series, SeriesByColumn whole) {
    List<Chart> charts = new ArrayList<>();
    charts.add(
        chart(
            "Memory asked for and not allocated", ColumnCurve.MEMORY, whole, ColumnCurve.PENDING));
    for (String type : summary.resources().stream().skip(1).limit(MOST_OTHER_RESOURCES).toList()) {
      var used = ColumnCurve.used(ResourceColumns.name("used", type), "Booked");
      var total = ColumnCurve.limit(ResourceColumns.name("total", type), "Total", Color.BLACK);
      charts.add(chart(type, Axis.number(type), whole, used, total));
    }
    GroupStatistics cluster = summary.cluster();
    if (CpuLoad.isUnderbooked(cluster)) {
      ColumnCurve.REQUESTED_VCORES.addTo(charts.get(Resources.VCORES), series.requestedVcores());
    }
    page.figure(
        "cluster-demand",
        new ChartGrid("Pending demand, and the other resources", charts),
        String.format(
            "At their peaks, containers asked for %s vcores and %s were booked, of %s.",
            Words.number(cluster.value("peak_requested_vcores")),
            Words.number(cluster.value("peak_used_vcores")),
            Words.number(cluster.value("peak_total_vcores"))));
  }

  private static void addPartitions(Page page, Map<String, SeriesByColumn> partitions) {
    if (partitions.size() > 1) {
      List<Chart> charts = new ArrayList<>();
      partitions.forEach(
          (label, series) ->
              charts.add(
                  memoryChart(
                      label.isEmpty() ? "Nodes without a label" : "Label " + label, series)));
      page.figure("partitions", new ChartGrid("Memory by node label", charts), "");
    }
  }

  private static void addOffers(Page page, Summary summary, SeriesByColumn offers) {
    page.figure(
        "offers",
        chart(
            "Offers made, used and declined",
            Axis.number("Offers in " + Words.duration((double) summary.sampleMs())),
            offers,
            new ColumnCurve("made", "Made", Style.AREA, Color.GREY),
            steps("declined", "Declined", Color.ORANGE),
            steps("used", "Used", Color.BLUE)),
        "An offer is used if anything is launched on it.");
  }

  private static void addLostWork(Page page, Summary summary) {
    GroupStatistics cluster = summary.cluster();
    if (lostMbSeconds(cluster) == 0) {
      return;
    }
    List<Map.Entry<String, GroupStatistics>> queues =
        QueuePaths.leaves(summary).entrySet().stream()
            .filter(queue -> lostMbSeconds(queue.getValue()) > 0)
            .sorted(Comparator.comparingDouble(queue -> -lostMbSeconds(queue.getValue())))
            .limit(MOST_BARS)
            .toList();
    Function<String, double[]> figures =
        name -> queues.stream().mapToDouble(queue -> queue.getValue().value(name)).toArray();
    page.figure(
        "lost-work",
        BarChart.stacked(
                "Work that had to be thrown away",
                queues.stream().map(Map.Entry::getKey).toList(),
                Axis.work("Memory × time that the lost containers had run"))
            .about(Subject::queue)
            .add("Preempted", Color.VERMILION, figures.apply("preempted_mb_s"))
            .add("Its node left", Color.BLUE, figures.apply("lost_mb_s"))
            .add("Killed with or by its master", Color.GREY, figures.apply("killed_mb_s")),
        String.format(
            "%s in all, %s of what was used. Containers preempted: %s. Lost with their node: %s.",
            Words.work(lostMbSeconds(cluster)),
            Words.percent(lostMbSeconds(cluster) / cluster.value("used_mb_s")),
            Words.number(cluster.value("preempted_containers")),
            Words.number(cluster.value("lost_containers"))));
  }
}
