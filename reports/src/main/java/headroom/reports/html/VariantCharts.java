package headroom.reports.html;

import static headroom.reports.html.ColumnCurve.MEMORY;

import headroom.reports.chart.Axis;
import headroom.reports.chart.Chart;
import headroom.reports.chart.ChartGrid;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.chart.Subject;
import headroom.reports.page.Page;
import headroom.reports.series.AppRanking;
import headroom.reports.series.RunSeries;
import headroom.reports.series.SeriesByColumn;
import headroom.reports.series.TimeSeries;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.QueuePaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Charts with one curve for each variant of a comparison. */
final class VariantCharts {
  private static final int MOST_QUEUES = 24;

  /** The charts of one column, by queue. */
  private record QueueOverlay(String column, String file, String title, Map<String, Chart> charts) {
    QueueOverlay(String column, String file, String title) {
      this(column, file, title, new LinkedHashMap<>());
    }

    Chart chart(String queue) {
      return charts.computeIfAbsent(
          queue, name -> new Chart(name, Axis.time(), MEMORY).about(Subject.queue(name)));
    }
  }

  private final List<String> queues;
  private final List<NamedRun> runs;
  private final boolean cpuOversubscribed;
  private final Chart cpu =
      new Chart("vcores that running containers asked for", Axis.time(), Axis.number("vcores"));
  private final Chart waiting =
      new Chart("Applications with an unmet request", Axis.time(), Axis.number("Applications"));
  private final Chart used = new Chart("Memory in use", Axis.time(), MEMORY);
  private final Chart pending = new Chart("Pending demand", Axis.time(), MEMORY);
  private final Chart queueFairness = fairness("Among queues");
  private final Chart userFairness = fairness("Among users");
  private final List<QueueOverlay> byQueue =
      List.of(
          new QueueOverlay("used_mb", "queue-use", "Memory in use, by queue"),
          new QueueOverlay("pending_mb", "queue-pending", "Pending demand, by queue"),
          new QueueOverlay("headroom_mb", "queue-headroom", "Headroom, by queue"));

  /** Reads the runs, one after the other. The queues shown are those of the first. */
  VariantCharts(List<NamedRun> runs) {
    this.runs = runs;
    queues = GroupTable.ranked(QueuePaths.leaves(runs.get(0).summary()), MOST_QUEUES);
    cpuOversubscribed = runs.stream().anyMatch(run -> CpuLoad.isOverloaded(run.cluster()));
    for (int i = 0; i < runs.size(); i++) {
      add(runs.get(i), Color.nth(i));
    }
    double vcores = runs.get(0).cluster().value("peak_total_vcores");
    if (runs.stream().allMatch(run -> run.cluster().value("peak_total_vcores") == vcores)) {
      long endMs = runs.stream().mapToLong(run -> run.summary().endMs()).max().orElse(0);
      double[] timesMs = {0, (double) endMs};
      double[] level = {vcores, vcores};
      cpu.add("vcores in the cluster", Style.LIMIT, Color.BLACK, timesMs, level);
    }
  }

  void addTo(Page page) {
    page.figure(
        "load",
        cpuOversubscribed
            ? new ChartGrid("The load on the CPUs, and the work that waits", List.of(cpu, waiting))
            : waiting,
        "Where curves coincide, only the last shows.");
    List<AppRanking> apps = runs.stream().map(run -> new AppRanking(run.folder())).toList();
    DistributionCharts.addTo(page, runs.stream().map(NamedRun::name).toList(), apps);
    page.figure("cluster-memory", used, "");
    page.figure("cluster-pending", pending, "Memory asked for and not yet allocated.");
    page.figure("fairness", new ChartGrid("Fairness", List.of(queueFairness, userFairness)), "");
    for (QueueOverlay overlay : byQueue) {
      List<Chart> panels = List.copyOf(overlay.charts().values());
      if (!panels.isEmpty()) {
        page.figure(overlay.file(), new ChartGrid(overlay.title(), panels), "");
      }
    }
  }

  private static Chart fairness(String title) {
    return new Chart(title, Axis.time(), ClusterSection.FAIRNESS);
  }

  private void add(NamedRun run, Color color) {

    var series = new RunSeries(run.folder());
    RunSeries.ClusterSeries cluster = series.cluster();
    BiConsumer<TimeSeries, Chart> draw =
        (curve, chart) -> curve.addTo(chart, run.name(), Style.STEPS, color);
    draw.accept(series.waiting(List.of()).whole().total(), waiting);
    if (cpuOversubscribed) {
      draw.accept(series.requestedVcores(), cpu);
    }
    draw.accept(cluster.whole().get("used_mb"), used);
    draw.accept(cluster.whole().get("pending_mb"), pending);
    draw.accept(cluster.fairness().get("jain_queues"), queueFairness);
    draw.accept(cluster.fairness().get("jain_users"), userFairness);
    // Schedulers spell the path of the same queue differently.
    Set<String> known = run.summary().queues().keySet();
    List<String> paths = queues.stream().map(queue -> QueuePaths.asIn(known, queue)).toList();
    List<String> columns = byQueue.stream().map(QueueOverlay::column).toList();
    for (Map.Entry<String, SeriesByColumn> found : series.queues(paths, columns).entrySet()) {
      String queue = queues.get(paths.indexOf(found.getKey()));
      for (QueueOverlay overlay : byQueue) {
        draw.accept(found.getValue().get(overlay.column()), overlay.chart(queue));
      }
    }
  }
}
