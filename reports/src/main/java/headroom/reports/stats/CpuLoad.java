package headroom.reports.stats;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.CpuBasis;
import java.util.Optional;

/** The vcores that running containers asked for, whatever the scheduler booked for them. */
public final class CpuLoad {
  /** A peak below this slows no task noticeably. */
  private static final double TOLERABLE = 1.1;

  private CpuLoad() {}

  /** Returns their peak as a multiple of the cluster's vcores. Above 1, CPU is oversubscribed. */
  public static double peak(GroupStatistics cluster) {
    return cluster.value("peak_requested_vcores") / Math.max(1, cluster.value("peak_total_vcores"));
  }

  /** Returns the share of their time for which threads without a CPU figure computed; else 0. */
  public static double assumedUse(Summary summary) {
    return summary.cpu().map(CpuBasis::meanAssumedShare).orElse(0.0);
  }

  public static boolean booksVcores(Summary run) {
    return run.consideredResources().contains(ResourceTypes.VCORES);
  }

  public static boolean isOverloaded(GroupStatistics cluster) {
    return peak(cluster) > TOLERABLE;
  }

  /** Returns whether the scheduler booked fewer than were asked for, as it does not count them. */
  public static boolean isUnderbooked(GroupStatistics cluster) {
    return cluster.value("peak_requested_vcores") > cluster.value("peak_used_vcores");
  }

  /** Returns what a run's sharing of cores rests on; nothing if it had no contention. */
  public static Optional<CpuBasis> basis(Summary summary) {
    return summary.cpu();
  }
}
