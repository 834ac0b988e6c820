package headroom.reports.html;

import headroom.engine.waits.Cause;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.format.Words;
import headroom.reports.series.WaitingSeries;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import java.util.Arrays;
import java.util.List;

/** How causes of waiting are shown: blues for too little room, warm colours for limits. */
public final class CauseCharts {
  static final String CONTENTION = "Slowed for want of CPU";

  private record CauseLook(String words, Color color) {}

  private CauseCharts() {}

  static String words(Cause cause) {
    return look(cause).words();
  }

  static Color color(Cause cause) {
    return look(cause).color();
  }

  /** Returns a cause in words, followed by its label in the tables. */
  static String name(Cause cause) {
    return words(cause) + " (" + cause.label() + ")";
  }

  /** Returns the applications that waited over time, stacked by cause. */
  static Chart overTime(String title, WaitingSeries waiting) {
    var chart = new Chart(title, Axis.time(), Axis.number("Applications waiting"));
    waiting
        .byCause()
        .forEach(
            (cause, apps) -> apps.addTo(chart, name(cause), Style.STACKED, look(cause).color()));
    return chart;
  }

  /** Returns a bar of unmet time for each group, made up of its causes, and of contention. */
  public static BarChart totals(String title, List<String> names, List<GroupStatistics> groups) {
    double[] contentionMs = groups.stream().mapToDouble(GroupFigures::contentionMs).toArray();
    boolean slowed = Arrays.stream(contentionMs).sum() > 0;
    String axis = (slowed ? "Time waited or slowed" : "Time waited") + ", summed over applications";
    var chart = BarChart.stacked(title, names, Axis.duration(axis));
    for (Cause cause : Cause.values()) {
      double[] unmetMs =
          groups.stream()
              .mapToDouble(group -> (double) group.unmetMsByCause().getOrDefault(cause, 0L))
              .toArray();
      if (Arrays.stream(unmetMs).sum() > 0) {
        chart.add(name(cause), look(cause).color(), unmetMs);
      }
    }
    if (slowed) {
      chart.add(CONTENTION + " (contention)", Color.OLIVE, contentionMs);
    }
    return chart;
  }

  /** Returns the cause with the most waiting and its share; empty if nothing waited. */
  static String largest(GroupStatistics group) {
    return GroupFigures.largestCause(group)
        .map(
            cause -> words(cause) + ", " + Words.percent(GroupFigures.shareOfWaiting(group, cause)))
        .orElse("");
  }

  private static CauseLook look(Cause cause) {
    return switch (cause) {
      case PARALLEL_APPS -> new CauseLook("Too many applications", Color.PURPLE);
      case AM_LIMIT -> new CauseLook("Queue's AM limit", Color.ORANGE);
      case USER_AM_LIMIT -> new CauseLook("User's AM limit", Color.YELLOW);
      case NO_NODE -> new CauseLook("No suitable node", Color.BLACK);
      case CLUSTER_FULL -> new CauseLook("Cluster full", Color.BLUE);
      case FRAGMENTATION -> new CauseLook("Room in pieces", Color.SKY);
      case QUEUE_MAX -> new CauseLook("Queue's maximum", Color.VERMILION);
      case USER_LIMIT -> new CauseLook("User's limit", Color.WINE);
      case QUOTA_SET_ASIDE -> new CauseLook("Kept for a quota", Color.GREEN);
      case OFFER_FILTER -> new CauseLook("Offers filtered", Color.INDIGO);
      case NODES_STARTING -> new CauseLook("Nodes starting", Color.TEAL);
      case COOLDOWN -> new CauseLook("Policy's cooldown", Color.ROSE);
      case BEHIND -> new CauseLook("Others first", Color.GREY);
      case PACE -> new CauseLook("Scheduler's next turn", Color.LIGHT_GREY);
    };
  }
}
