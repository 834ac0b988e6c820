package headroom.reports.tables;

import headroom.engine.resources.Resources;
import headroom.engine.results.CoreSample;
import headroom.engine.results.PartitionSample;
import headroom.engine.results.QueueSample;
import headroom.engine.results.QueueState;
import headroom.engine.results.Sample;
import headroom.engine.results.UserSample;
import headroom.engine.waits.Cause;
import headroom.reports.format.CsvWriter;
import headroom.reports.stats.Fairness;
import java.util.List;

/**
 * Writes the time series: {@code queues.csv}, {@code users.csv}, {@code cluster.csv} and {@code
 * causes.csv}.
 */
final class SampleTables {
  private static final long BLANK = QueueState.BLANK;

  private final ResourceColumns resources;
  private final CsvWriter queues;
  private final CsvWriter users;
  private final CsvWriter cluster;
  private final CsvWriter causes;

  SampleTables(OutputFiles files, ResourceColumns resources) {
    this.resources = resources;
    List<String> columns =
        OutputFiles.columns(
            "time_ms queue used_mb used_vcores pending_mb reserved_mb am_used_mb am_limit_mb"
                + " active_apps pending_apps user_am_limit_mb share requested_mb requested_vcores"
                + " usable_headroom_mb");
    resources.addNames(columns, ResourceColumns.FIRST_OTHER, "used");
    resources.addNames(columns, Resources.VCORES, "pending");
    resources.addNames(columns, Resources.MEMORY, "guarantee", "maximum", "headroom", "fair_share");
    queues = files.open(ResultTable.QUEUES, columns);
    users =
        files.open(
            ResultTable.USERS,
            OutputFiles.columns(
                "time_ms queue user used_mb user_limit_mb headroom_mb usable_headroom_mb"
                    + " pending_mb"));
    columns = OutputFiles.columns("time_ms partition nodes");
    resources.addNames(columns, Resources.MEMORY, "total", "used", "reserved", "pending");
    columns.addAll(
        OutputFiles.columns(
            "stranded_mb largest_fit_mb jain_queues jain_users"
                + " total_cores demand_cores busy_cores"));
    cluster = files.open(ResultTable.CLUSTER, columns);
    causes = files.open(ResultTable.CAUSES, OutputFiles.columns("time_ms queue cause unmet_ms"));
  }

  void add(Sample sample, Fairness fairness) {
    long usableMb = usableMb(sample.partitions().get(0));
    for (QueueSample queue : sample.queues()) {
      addQueue(sample.timeMs(), queue, usableMb);
      for (UserSample user : queue.users()) {
        addUser(sample.timeMs(), queue.queue(), user, usableMb);
      }
    }
    for (PartitionSample partition : sample.partitions()) {
      addPartition(sample.timeMs(), partition, fairness);
    }
  }

  void addCause(long timeMs, String queue, Cause cause, long unmetMs) {
    causes.number(timeMs).text(queue).text(cause.label()).number(unmetMs).endRow();
  }

  /** Returns the free memory on nodes that can take a container. */
  private static long usableMb(PartitionSample partition) {
    long freeMb = partition.total().memoryMb() - partition.used().memoryMb();
    return partition.largestFitMb() == 0 ? 0 : Math.max(0, freeMb - partition.strandedMb());
  }

  private void addQueue(long timeMs, QueueSample queue, long usableMb) {
    QueueState state = queue.state();
    queues.number(timeMs).text(queue.queue());
    resources.addMemoryAndVcores(queues, queue.used());
    queues
        .number(queue.pending().memoryMb())
        .number(queue.reserved().memoryMb() + state.setAsideMb())
        .numberUnless(BLANK, state.amUsedMb())
        .numberUnless(BLANK, state.amLimitMb())
        .number(state.activeApps())
        .number(queue.liveApps() - state.activeApps())
        .numberUnless(BLANK, state.userAmLimitMb())
        .decimal(state.share())
        .number(queue.requestedMb())
        .thousandths(queue.requestedMilliVcores())
        .number(Math.min(state.headroom().memoryMb(), usableMb));
    resources.addCells(queues, ResourceColumns.FIRST_OTHER, queue.used());
    resources.addCells(queues, Resources.VCORES, queue.pending());
    resources.addCells(queues, Resources.MEMORY, state.guarantee());
    resources.addCells(queues, Resources.MEMORY, state.maximum());
    resources.addCells(queues, Resources.MEMORY, state.headroom());
    resources.addCells(queues, Resources.MEMORY, state.fairShare());
    queues.endRow();
  }

  private void addUser(long timeMs, String queue, UserSample user, long usableMb) {
    long headroomMb = user.state().headroomMb();
    users
        .number(timeMs)
        .text(queue)
        .text(user.user())
        .number(user.used().memoryMb())
        .numberUnless(BLANK, user.state().limitMb())
        .numberUnless(BLANK, headroomMb)
        .numberUnless(BLANK, Math.min(headroomMb, usableMb))
        .number(user.pending().memoryMb())
        .endRow();
  }

  private void addPartition(long timeMs, PartitionSample partition, Fairness fairness) {
    cluster.number(timeMs).text(partition.partition()).number(partition.nodes());
    resources.addCells(cluster, Resources.MEMORY, partition.total());
    resources.addCells(cluster, Resources.MEMORY, partition.used());
    resources.addCells(cluster, Resources.MEMORY, partition.reserved());
    resources.addCells(cluster, Resources.MEMORY, partition.pending());
    cluster
        .number(partition.strandedMb())
        .number(partition.largestFitMb())
        .decimal(fairness.queues())
        .decimal(fairness.users());
    CoreSample cores = partition.cores();
    if (cores == null) {
      cluster.blank().blank().blank();
    } else {
      cluster.decimal(cores.total()).decimal(cores.demand()).decimal(cores.busy());
    }
    cluster.endRow();
  }
}
