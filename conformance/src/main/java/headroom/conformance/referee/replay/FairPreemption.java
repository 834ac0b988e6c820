package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Timer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;

/** Steps the Fair Scheduler's preemption thread, and stands in for its kill timer. */
final class FairPreemption {
  private record Kill(long timeMs, List<RMContainer> containers) {}

  private final FairScheduler scheduler;
  private final Object thread;
  private final Queue<FSAppAttempt> starved;
  private final long checkDelayMs;
  private final Queue<Kill> kills = new ArrayDeque<>();

  @SuppressWarnings("unchecked")
  FairPreemption(FairScheduler scheduler) {
    this.scheduler = scheduler;
    thread = Internals.get(scheduler, "preemptionThread");
    starved =
        (Queue<FSAppAttempt>)
            Internals.get(
                Internals.call(scheduler.getContext(), "getStarvedApps"), "appsToProcess");
    checkDelayMs = (long) Internals.get(thread, "delayBeforeNextStarvationCheck");
    ((Timer) Internals.get(thread, "preemptionTimer")).cancel();
  }

  long nextKillMs() {
    return kills.isEmpty() ? Setup.NEVER : kills.element().timeMs();
  }

  @SuppressWarnings("unchecked")
  void run(long nowMs) {
    for (FSAppAttempt app = starved.poll(); app != null; app = starved.poll()) {
      kills.add(
          new Kill(
              nowMs + scheduler.getConf().getWaitTimeBeforeKill(),
              (List<RMContainer>) Internals.call(thread, "identifyContainersToPreempt", app)));
      Internals.run(app, "preemptionTriggered", checkDelayMs);
    }
    while (nextKillMs() <= nowMs) {
      for (RMContainer container : kills.remove().containers()) {
        scheduler.completedContainer(
            container,
            SchedulerUtils.createPreemptedContainerStatus(
                container.getContainerId(), SchedulerUtils.PREEMPTED_CONTAINER),
            RMContainerEventType.KILL);
      }
    }
  }
}
