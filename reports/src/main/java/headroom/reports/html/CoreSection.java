package headroom.reports.html;

import headroom.reports.chart.Axis;
import headroom.reports.chart.Color;
import headroom.reports.explain.ContentionLoss;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.series.SeriesByColumn;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;

/** The demand for real cores, and what their lack cost. */
final class CoreSection {
  private CoreSection() {}

  static void addTo(Page page, Summary summary, SeriesByColumn whole) {
    GroupStatistics cluster = summary.cluster();
    double lostMs = GroupFigures.contentionMs(cluster);
    page.figure(
        "cluster-cores",
        ColumnCurve.chart(
            "CPU demand against cores",
            Axis.number("Cores"),
            whole,
            ColumnCurve.used("busy_cores", "Busy"),
            ColumnCurve.steps("demand_cores", "Demand", Color.VERMILION),
            ColumnCurve.limit("total_cores", "Total", Color.BLACK)),
        "Demand is what the running tasks would use if none were slowed. "
            + (lostMs == 0
                ? "No task was short of cores."
                : "Where it exceeds the busy cores, some node or cap was full. That cost"
                    + " applications "
                    + Words.duration(lostMs)
                    + " in all.")
            + ContentionLoss.assumption(summary).map(" "::concat).orElse(""));
  }
}
