package headroom.traces.importers.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** Tells an application's start-up from its waits for a master and for executors. */
final class SparkStartUp {
  /** A JVM that took longer than this was not starting, but waiting for room. */
  private static final long LONGEST_MS = 30_000;

  /** The start-up of a JVM whose own is hidden in such a wait. */
  private static final long ASSUMED_MS = 5000;

  /** What a request takes on an idle cluster, which a replay adds for itself. */
  private static final long ALLOCATION_MS = 1000;

  private final SparkLogAttempt attempt;
  private final boolean waitedForMaster;

  SparkStartUp(SparkLogAttempt attempt, SparkContainerSizes sizes) {
    this.attempt = attempt;
    waitedForMaster =
        sizes.driverIsOnClient()
            && sizes.masterIsOnCluster()
            && isWait(attempt.driverReadyMs() - attempt.startMs);
  }

  static boolean isWait(long ms) {
    return ms > LONGEST_MS;
  }

  /** Returns how much of the time from a request to a JVM's registration a replay must spend. */
  static long withoutWaitMs(long ms) {
    return isWait(ms) ? ASSUMED_MS : Math.max(0, ms);
  }

  /** Returns when its master started, as far as the log can tell. */
  long recordedStartMs() {
    return waitedForMaster ? attempt.driverReadyMs() : attempt.startMs;
  }

  long masterStartupMs() {
    return waitedForMaster ? ASSUMED_MS : attempt.driverReadyMs() - attempt.startMs;
  }

  /** Returns the start-up of the executor that came soonest, which has waited the least. */
  long executorStartupMs(long firstRequestMs) {
    long leastMs =
        attempt.executors.values().stream()
            .mapToLong(
                each ->
                    each.addedMs
                        - (each.requestedMs <= each.addedMs ? each.requestedMs : firstRequestMs))
            .min()
            .orElse(0);
    return withoutWaitMs(leastMs - ALLOCATION_MS);
  }

  /** Returns how long an executor that has been added needs before it takes a task that waits. */
  long firstTaskLagMs(List<StageTasks> stages) {
    Map<String, Long> lagsMs = new HashMap<>();
    for (StageTasks tasks : stages) {
      for (LoggedTask task : tasks.stage.attempts) {
        LoggedExecutor executor = attempt.executors.get(task.executorId());
        if (executor != null && tasks.stage.submittedMs <= executor.addedMs) {
          lagsMs.merge(task.executorId(), task.launchMs() - executor.addedMs, Math::min);
        }
      }
    }
    double[] shortMs =
        lagsMs.values().stream()
            .filter(ms -> ms >= 0 && ms <= ASSUMED_MS)
            .mapToDouble(Long::doubleValue)
            .toArray();
    return shortMs.length == 0 ? 0 : Math.round(StatUtils.percentile(shortMs, 50));
  }

  /**
   * Returns when user code stopped waiting for its first executors, by the rule that a replay uses.
   */
  long userCodeBeginMs(AppConf conf, long firstTaskLagMs) {
    double ratio = conf.number(ConfKey.REGISTERED_RATIO, 1, SparkContainers.REGISTERED_RATIO);
    long awaited = (long) Math.ceil(ratio * new SparkContainers(conf).initialExecutors());
    long readyMs = attempt.driverReadyMs();
    if (awaited == 0) {
      return readyMs;
    }
    long sinceMs = new SparkContainers(conf).clusterMode() ? readyMs : attempt.startMs;
    long enoughMs =
        attempt.executors.values().stream()
            .mapToLong(executor -> executor.addedMs + firstTaskLagMs)
            .sorted()
            .skip(awaited - 1)
            .findFirst()
            .orElse(SparkLogAttempt.NEVER);
    long timeoutMs =
        sinceMs + conf.intervalMs(ConfKey.REGISTERED_WAIT, SparkContainers.REGISTERED_WAIT_MS);
    return Math.max(readyMs, Math.min(enoughMs, timeoutMs));
  }
}
