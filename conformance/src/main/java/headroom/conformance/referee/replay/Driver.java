package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.util.List;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.AbstractYarnScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.jspecify.annotations.Nullable;

/** What differs between the schedulers. The methods that read must not change any state. */
interface Driver {
  /** In these two records, null stands for a blank cell. */
  record QueueState(@Nullable Long amUsedMb, @Nullable Long amLimitMb, int activeApps) {}

  record UserState(@Nullable Long limitMb, @Nullable Long headroomMb) {}

  static Driver of(String name) {
    return switch (name) {
      case "capacity" -> new CapacityDriver();
      case "fair" -> new FairDriver();
      case "fifo" -> new FifoDriver();
      default -> throw new IllegalArgumentException("unknown scheduler: " + name);
    };
  }

  AbstractYarnScheduler<?, ?> scheduler();

  /** Called once the scheduler has read its configuration. */
  default void init() {}

  /** Returns the first time after {@code nowMs} at which periodic work is due. */
  default long nextPeriodicMs(long nowMs) {
    return Setup.NEVER;
  }

  /** Does the periodic work that is due, if any. */
  default void periodic(long nowMs, boolean nodesChanged) {}

  /** Returns whether a node heartbeat would change nothing. */
  default boolean idle() {
    QueueMetrics root = scheduler().getRootQueueMetrics();
    return root.getPendingContainers() == 0 && root.getReservedContainers() == 0;
  }

  /** While this number stays the same, a second empty AM heartbeat changes nothing. */
  default long cacheVersion(SchedulerApplicationAttempt attempt) {
    return 0;
  }

  default String queueOf(SchedulerApplicationAttempt attempt) {
    return attempt.getQueue().getQueueName();
  }

  List<String> leafQueues();

  QueueState queue(String name, int liveApps);

  /** Returns the state of the attempt's user in the attempt's queue. */
  UserState user(SchedulerApplicationAttempt attempt);

  static long nextMultiple(long nowMs, long intervalMs) {
    return (nowMs / intervalMs + 1) * intervalMs;
  }
}
