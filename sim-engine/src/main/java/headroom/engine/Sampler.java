package headroom.engine;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.UserTotals;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.results.PartitionSample;
import headroom.engine.results.QueueSample;
import headroom.engine.results.Sample;
import headroom.engine.results.UserSample;
import headroom.engine.waits.FreeSpaceExplainer;
import headroom.engine.work.TaskRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the state of queues, users and partitions. */
final class Sampler {
  private final Cluster cluster;
  private final Scheduler scheduler;
  private final TaskRunner tasks;
  private final FreeSpaceExplainer freeSpace;
  private final Resources zero;
  private final Set<String> busyQueues = new HashSet<>();

  Sampler(Cluster cluster, Scheduler scheduler, TaskRunner tasks) {
    this.tasks = tasks;
    this.cluster = cluster;
    this.scheduler = scheduler;
    freeSpace = new FreeSpaceExplainer(cluster, scheduler::considers);
    zero = cluster.topology().types().zero();
  }

  /** Unless it is {@code whole}, it leaves out the queues that are idle and were so last time. */
  Sample sample(boolean whole) {
    List<QueueSample> queues = new ArrayList<>();
    for (QueueView queue : leavesByPath(scheduler)) {
      boolean idle = cluster.userTotals(queue.path()).isEmpty();
      boolean wasBusy = idle ? busyQueues.remove(queue.path()) : !busyQueues.add(queue.path());
      if (whole || !idle || wasBusy) {
        queues.add(sample(queue));
      }
    }
    List<PartitionSample> partitions = new ArrayList<>();
    for (Partition partition : cluster.topology().partitions()) {
      partitions.add(
          new PartitionSample(
              partition.name(),
              partition.nodes(),
              partition.total().snapshot(),
              partition.total().minus(partition.free()),
              partition.reserved().snapshot(),
              partition.pending().snapshot(),
              freeSpace.strandedMb(partition),
              freeSpace.largestFitMb(partition),
              tasks.sample(partition)));
    }
    return new Sample(cluster.nowMs(), queues, partitions);
  }

  static List<QueueView> leavesByPath(Scheduler scheduler) {
    List<QueueView> leaves = new ArrayList<>(scheduler.leafQueues());
    leaves.sort(Comparator.comparing(QueueView::path));
    return leaves;
  }

  private QueueSample sample(QueueView queue) {
    Resources used = zero;
    Resources pending = zero;
    Resources reserved = zero;
    int liveApps = 0;
    long requestedMb = 0;
    long requestedMilliVcores = 0;
    List<UserSample> users = new ArrayList<>();
    for (UserTotals account : cluster.userTotals(queue.path())) {
      used = used.plus(account.used());
      pending = pending.plus(account.pending());
      reserved = reserved.plus(account.reserved());
      liveApps += account.liveApps();
      requestedMb += account.requestedMb();
      requestedMilliVcores += account.requestedMilliVcores();
      users.add(
          new UserSample(
              account.user(),
              account.used().snapshot(),
              account.pending().snapshot(),
              queue.user(account.firstApp())));
    }
    return new QueueSample(
        queue.path(),
        liveApps,
        used,
        pending,
        reserved,
        requestedMb,
        requestedMilliVcores,
        queue.state(),
        users);
  }
}
