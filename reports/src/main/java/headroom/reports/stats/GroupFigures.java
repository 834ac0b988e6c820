package headroom.reports.stats;

import headroom.engine.waits.Cause;
import java.util.Map;
import java.util.Optional;

/** What follows from a group's statistics. It stands apart from them to stay out of the API. */
public final class GroupFigures {
  public static final String COST = "cost";
  public static final String NODE_HOURS = "node_hours";
  public static final String RECORDED_APPS = "recorded_applications";
  public static final String RUNTIME_OVER_RECORDED = "runtime_over_recorded";

  private GroupFigures() {}

  /**
   * Returns the cluster's bill, or what a group was charged. It is 0 without prices, and in older
   * results.
   */
  public static double cost(GroupStatistics group) {
    return group.has(COST) ? group.value(COST) : 0;
  }

  /** Returns the mean runtime of the applications that finished; infinite if none did. */
  public static double runtimeMs(GroupStatistics group) {
    return group.value("finished") == 0
        ? Double.POSITIVE_INFINITY
        : group.value("finite_mean_runtime");
  }

  /** Returns how many submitted applications were rejected, failed or were left. */
  public static long unfinished(GroupStatistics group) {
    return group.applications() - (long) group.value("finished");
  }

  /** Returns how many applications have a deadline; older results have none. */
  public static long deadlines(GroupStatistics group) {
    return group.has("deadlines") ? (long) group.value("deadlines") : 0;
  }

  /**
   * Returns how many applications finished after their deadline, or have one and did not finish.
   */
  public static long missedDeadlines(GroupStatistics group) {
    return deadlines(group) == 0 ? 0 : (long) group.value("missed_deadlines");
  }

  /** Returns how many applications a statistic such as {@code max_late} is over. */
  public static long counted(GroupStatistics group, String statistic) {
    return isAboutDeadlines(statistic) ? deadlines(group) : group.applications();
  }

  public static boolean isAboutDeadlines(String statistic) {
    return statistic.endsWith("_" + Measure.LATE.label());
  }

  /** Returns the cause with the most unmet time, if anything waited. */
  public static Optional<Cause> largestCause(GroupStatistics group) {
    return group.unmetMsByCause().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  public static double shareOfWaiting(GroupStatistics group, Cause cause) {
    return (double) group.unmetMsByCause().getOrDefault(cause, 0L)
        / (double) Math.max(1, group.unmetMs());
  }

  /** Returns the share of allocated memory that nobody asked for. */
  public static double roundingShare(GroupStatistics group) {
    return group.value("mean_rounding_mb") / Math.max(1, group.value("mean_used_mb"));
  }

  /** Returns the work of containers that were preempted, lost with their node or killed. */
  public static double lostMbSeconds(GroupStatistics group) {
    return group.value("preempted_mb_s") + group.value("lost_mb_s") + group.value("killed_mb_s");
  }

  /** Returns the time that its applications lost for want of cores; older results have none. */
  public static double contentionMs(GroupStatistics group) {
    return group.has("contention_ms") ? group.value("contention_ms") : 0;
  }

  /** Returns the time that its applications waited or lost for want of cores. */
  public static double lostMs(GroupStatistics group) {
    return (double) group.unmetMs() + contentionMs(group);
  }
}
