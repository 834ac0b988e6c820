package headroom.conformance.referee.replay;

import java.util.List;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.jspecify.annotations.Nullable;

/** The Fair Scheduler and its update thread. */
final class FairDriver implements Driver {
  private final FairScheduler scheduler = new FairScheduler();
  private long intervalMs;
  private @Nullable FairPreemption preemption;

  @Override
  public FairScheduler scheduler() {
    return scheduler;
  }

  @Override
  public void init() {
    intervalMs = (long) Internals.get(scheduler, "updateInterval");
    preemption = scheduler.getConf().getPreemptionEnabled() ? new FairPreemption(scheduler) : null;
  }

  @Override
  public long nextPeriodicMs(long nowMs) {
    long update = Driver.nextMultiple(nowMs, intervalMs);
    return preemption == null ? update : Math.min(update, preemption.nextKillMs());
  }

  @Override
  public void periodic(long nowMs, boolean nodesChanged) {
    if (nodesChanged || nowMs % intervalMs == 0) {
      scheduler.update();
    }
    if (preemption != null) {
      preemption.run(nowMs);
    }
  }

  /** With preemption, any heartbeat may drop a node's promise to an app that is starved no more. */
  @Override
  public boolean idle() {
    return preemption == null && Driver.super.idle();
  }

  @Override
  public List<String> leafQueues() {
    return scheduler.getQueueManager().getLeafQueues().stream().map(FSLeafQueue::getName).toList();
  }

  @Override
  public QueueState queue(String name, int liveApps) {
    FSLeafQueue queue = scheduler.getQueueManager().getLeafQueue(name, false);
    Resource used = (Resource) Internals.call(queue, "getAmResourceUsage");
    Resource limit =
        queue.getMaxAMShare() < 0 ? null : (Resource) Internals.call(queue, "computeMaxAMResource");
    return new QueueState(
        used.getMemorySize(),
        limit == null ? null : limit.getMemorySize(),
        queue.getNumRunnableApps());
  }

  @Override
  public UserState user(SchedulerApplicationAttempt attempt) {
    return new UserState(null, attempt.getHeadroom().getMemorySize());
  }
}
