package headroom.reports.explain;

import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.ImportMark;
import headroom.reports.format.Moments;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.MarkedApps;
import headroom.reports.stats.Summary;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a run wasted or overbooked, whether or not anything waited for it. */
public final class Observations {
  /** A loss below this share is not worth a sentence. */
  private static final double NOTABLE = 0.05;

  private Observations() {}

  /** Returns the sentence about containers that asked for more vcores than exist, if they did. */
  public static Optional<String> oversubscribedCpu(Summary summary) {
    GroupStatistics cluster = summary.cluster();
    double requested = cluster.value("peak_requested_vcores");
    double total = cluster.value("peak_total_vcores");
    double booked = cluster.value("peak_used_vcores");
    if (requested <= total
        || total == 0
        || summary.consideredResources().contains(ResourceTypes.VCORES)) {
      return Optional.empty();
    }
    return Optional.of(
        "CPU is oversubscribed, not idle: at the peak, containers asked for "
            + Units.formatNumber(requested)
            + " vcores, "
            + Units.formatNumber(Math.round(10 * requested / total) / 10.0)
            + " times the "
            + Units.formatNumber(total)
            + " that exist, while the scheduler looks at memory alone"
            + (booked == requested ? "" : " and booked " + Units.formatNumber(booked))
            + ". The dominant calculator (under Fair, the drf policy) books what is asked for."
            + (summary.hasContention()
                ? ContentionLoss.recordedWork(summary).map(" "::concat).orElse("")
                : " Contention is off, so the slowdown from sharing cores is left out."));
  }

  /** Returns the sentence about applications whose stages are an estimate, if there are any. */
  public static Optional<String> estimatedShapes(Summary summary) {
    MarkedApps estimated = MarkedApps.in(summary, ImportMark.ESTIMATED_SHAPE);
    return estimated.applications() == 0
        ? Optional.empty()
        : Optional.of(
            ("The history has only the totals of %s (%s of the work), so it cannot tell their"
                    + " peaks, and each figure is an estimate. Import the ResourceManager's whole"
                    + " log, with its audit lines, to settle them. --set estimated-shape=flat, bursty or elastic runs the"
                    + " ends of the range.")
                .formatted(
                    Words.count(estimated.applications(), "application"),
                    Words.percent(estimated.shareOfWork())));
  }

  /** Returns the sentence about GPUs and the like, if the scheduler does not look at them. */
  public static Optional<String> unbookedResources(Summary summary) {
    List<String> unbooked =
        summary.resources().stream()
            .filter(
                type -> !type.equals(ResourceTypes.MEMORY) && !type.equals(ResourceTypes.VCORES))
            .filter(type -> !summary.consideredResources().contains(type))
            .toList();
    return unbooked.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The scheduler does not book "
                + String.join(" or ", unbooked)
                + ": as in Hadoop, a container that asks for it is granted none and may run on any"
                + " node, so nothing ever waits for it. The Capacity Scheduler with the dominant"
                + " calculator books it, and so does the Fair Scheduler.");
  }

  /** Returns those about a group that need no time series. */
  static List<String> of(GroupStatistics group) {
    List<String> sentences = new ArrayList<>();
    if (GroupFigures.roundingShare(group) >= NOTABLE) {
      sentences.add(
          "Containers hold more than the workload asked for: rounding and overheads took "
              + Words.percent(GroupFigures.roundingShare(group))
              + " of the allocated memory, "
              + Words.memory(group.value("mean_rounding_mb"))
              + " on average.");
    }
    lostWork(group, "preempted", "Preemption killed ").ifPresent(sentences::add);
    lostWork(group, "lost", "Nodes that left took with them ").ifPresent(sentences::add);
    return sentences;
  }

  /**
   * Returns the sentence about free memory that no waiting request could use, if there was much.
   */
  static Optional<String> stranded(RunFolder run, Predicate<String> queues) {
    GroupStatistics cluster = run.summary().cluster();
    if (cluster.value("peak_stranded_mb") < Math.max(1, NOTABLE * cluster.value("peak_total_mb"))) {
      return Optional.empty();
    }
    Stranding worst = new Stranding();
    run.forEachRow(ResultTable.CLUSTER, worst::seeCluster);
    run.forEachRow(
        ResultTable.QUEUES,
        row -> {
          if (row.whole("time_ms") == worst.timeMs && queues.test(row.text("queue"))) {
            worst.seeQueue(row, run.summary().origin());
          }
        });
    return Optional.of(
        "Up to "
            + Words.memory(worst.strandedMb)
            + " ("
            + Words.percent(worst.strandedMb / Math.max(1, cluster.value("peak_total_mb")))
            + " of the cluster) were stranded: free, but on nodes that no waiting request fitted."
            + worst.headroom);
  }

  private static Optional<String> lostWork(GroupStatistics group, String kind, String opening) {
    double containers = group.value(kind + "_containers");
    double mbSeconds = group.value(kind + "_mb_s");
    return containers == 0
        ? Optional.empty()
        : Optional.of(
            opening
                + Words.count(Math.round(containers), "container")
                + " and "
                + Words.work(mbSeconds)
                + " of work, "
                + Words.percent(mbSeconds / Math.max(1, group.value("used_mb_s")))
                + " of all that was allocated.");
  }

  /** Finds the worst moment, and the queue that was most misled about its headroom then. */
  private static final class Stranding {
    long timeMs;
    double strandedMb;
    long overstatedMb;
    String headroom = "";

    void seeCluster(ResultRow row) {
      if (row.number("stranded_mb") > strandedMb) {
        strandedMb = row.number("stranded_mb");
        timeMs = row.whole("time_ms");
      }
    }

    void seeQueue(ResultRow row, Optional<ZonedDateTime> origin) {
      long reportedMb = row.whole("headroom_mb");
      long usableMb = row.whole("usable_headroom_mb");
      if (row.number("pending_mb") > 0 && reportedMb - usableMb > overstatedMb) {
        overstatedMb = reportedMb - usableMb;
        // In MiB, so that it can be found in the scheduler's own pages and logs.
        headroom =
            " At %s the reported headroom of %s was %s, and the usable headroom %s."
                .formatted(
                    Moments.of(origin, (double) timeMs),
                    row.text("queue"),
                    Units.formatMb(reportedMb),
                    Units.formatMb(usableMb));
      }
    }
  }
}
