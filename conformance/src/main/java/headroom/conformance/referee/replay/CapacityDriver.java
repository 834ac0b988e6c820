package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingEditPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AbstractLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.SchedulingMode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.UsersManager;
import org.apache.hadoop.yarn.util.resource.Resources;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The Capacity Scheduler and its preemption monitor. */
final class CapacityDriver implements Driver {
  private static final String DEFAULT_PARTITION = "";

  private final CapacityScheduler scheduler = new CapacityScheduler();
  private final List<String> partitions = new ArrayList<>(List.of(DEFAULT_PARTITION));
  private @Nullable SchedulingEditPolicy preemption;

  @Override
  public CapacityScheduler scheduler() {
    return scheduler;
  }

  @Override
  public void init() {
    partitions.addAll(scheduler.getRMContext().getNodeLabelManager().getClusterNodeLabelNames());
    SchedulingMonitor monitor =
        scheduler.getSchedulingMonitorManager().getAvailableSchedulingMonitor();
    preemption = monitor == null ? null : monitor.getSchedulingEditPolicy();
  }

  @Override
  public long nextPeriodicMs(long nowMs) {
    return preemption == null
        ? Setup.NEVER
        : Driver.nextMultiple(nowMs, preemption.getMonitoringInterval());
  }

  @Override
  public void periodic(long nowMs, boolean nodesChanged) {
    if (preemption != null && nowMs % preemption.getMonitoringInterval() == 0) {
      try {
        preemption.editSchedule();
      } catch (RuntimeException e) {
        // As the real monitor does. It happens when a victim's leaf shares its name with another.
        LoggerFactory.getLogger(SchedulingMonitor.class)
            .error("the rest of this round is skipped", e);
      }
    }
  }

  @Override
  public boolean idle() {
    ResourceUsage root = scheduler.getRootQueue().getQueueResourceUsage();
    for (String partition : partitions) {
      if (root.getPending(partition).getMemorySize() != 0
          || root.getReserved(partition).getMemorySize() != 0) {
        return false;
      }
    }
    return true;
  }

  /** An AM heartbeat asks for its headroom, which refreshes a stale user limit. */
  @Override
  public long cacheVersion(SchedulerApplicationAttempt attempt) {
    return (long) Internals.call(leaf(attempt).getUsersManager(), "getLatestVersionOfUsersState");
  }

  @Override
  public String queueOf(SchedulerApplicationAttempt attempt) {
    return leaf(attempt).getQueuePath();
  }

  @Override
  public List<String> leafQueues() {
    return scheduler.getCapacitySchedulerQueueManager().getQueues().values().stream()
        .filter(AbstractLeafQueue.class::isInstance)
        .map(CSQueue::getQueuePath)
        .toList();
  }

  @Override
  public QueueState queue(String name, int liveApps) {
    AbstractLeafQueue queue = (AbstractLeafQueue) scheduler.getQueue(name);
    return new QueueState(
        queue.getQueueResourceUsage().getAMUsed().getMemorySize(),
        queue.getAMResourceLimit().getMemorySize(),
        queue.getNumActiveApplications());
  }

  /** Goes around the public getters, which fill caches that later decisions read. */
  @Override
  public UserState user(SchedulerApplicationAttempt attempt) {
    AbstractLeafQueue queue = leaf(attempt);
    UsersManager.User user = queue.getUser(attempt.getUser());
    if (user == null) {
      // Hadoop forgets a user whose applications all wait for max-parallel-apps.
      user = new UsersManager.User(attempt.getUser());
      user.setWeight(
          (float)
              Internals.call(queue.getUsersManager(), "getUserWeightFromQueue", attempt.getUser()));
    }
    Resource cluster = scheduler.getClusterResource();
    Resource shared =
        (Resource)
            Internals.call(
                queue.getUsersManager(),
                "computeUserLimit",
                attempt.getUser(),
                cluster,
                DEFAULT_PARTITION,
                SchedulingMode.RESPECT_PARTITION_EXCLUSIVITY,
                true);
    Resource limit =
        Resources.multiplyAndNormalizeDown(
            scheduler.getResourceCalculator(),
            shared,
            user.getWeight(),
            queue.getMinimumAllocation());
    Resource queueLimit =
        (Resource)
            Internals.call(Internals.get(queue, "queueResourceLimitsInfo"), "getQueueCurrentLimit");
    Resource headroom =
        (Resource)
            Internals.call(
                queue, "getHeadroom", user, queueLimit, cluster, limit, DEFAULT_PARTITION);
    return new UserState(limit.getMemorySize(), Math.max(0, headroom.getMemorySize()));
  }

  private static AbstractLeafQueue leaf(SchedulerApplicationAttempt attempt) {
    return (AbstractLeafQueue) attempt.getQueue();
  }
}
