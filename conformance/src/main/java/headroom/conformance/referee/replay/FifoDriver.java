package headroom.conformance.referee.replay;

import java.util.List;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler;

/** The FIFO Scheduler: one queue and no limits. */
final class FifoDriver implements Driver {
  private final FifoScheduler scheduler = new FifoScheduler();

  @Override
  public FifoScheduler scheduler() {
    return scheduler;
  }

  @Override
  public List<String> leafQueues() {
    return List.of("default");
  }

  @Override
  public QueueState queue(String name, int liveApps) {
    return new QueueState(null, null, liveApps);
  }

  @Override
  public UserState user(SchedulerApplicationAttempt attempt) {
    return new UserState(null, null);
  }
}
