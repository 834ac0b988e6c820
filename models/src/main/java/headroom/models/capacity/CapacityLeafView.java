package headroom.models.capacity;

import headroom.engine.QueueView;
import headroom.engine.cluster.App;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueState;
import headroom.engine.results.UserState;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityContext;
import headroom.models.capacity.queues.CapacityLeaf;
import headroom.models.capacity.queues.LeafPartitionState;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.QueuePartitionState;
import headroom.models.capacity.queues.UserLimits;
import java.util.Map;
import java.util.TreeMap;

/** What the time series and {@code headroom limits} say of a leaf, for the default partition. */
record CapacityLeafView(CapacityLeaf leaf) implements QueueView {
  @Override
  public String path() {
    return leaf.config.path;
  }

  @Override
  public QueueState state() {
    LeafPartitionState state = unlabelled();
    CapacityContext context = leaf.context;
    Resources headroom = state.maximum;
    for (QueuePartitionState queue = state; queue != null; queue = queue.parent) {
      headroom = headroom.min(queue.maximum.minus(queue.used));
    }
    int users = leaf.users.activeUsers() + leaf.users.usersWithOnlyPendingApps();
    return new QueueState(
        leaf.activeApps.all.size(),
        state.amUsed.memoryMb(),
        state.amLimit.memoryMb(),
        userAmLimitMb(state, users),
        state.share.guarantee(),
        state.maximum,
        headroom.max(context.none),
        null,
        context.calculator.share(state.partition.total(), state.used.minus(state.reserved)),
        state.share.absoluteCapacity(),
        0);
  }

  @Override
  public UserState user(App app) {
    LeafUser user = CapacityAttempt.of(app).user;
    Resources limit = user.weighted(unlabelled().activeUserLimit());
    return new UserState(
        limit.memoryMb(),
        headroomMb(limit, user.usedIn(CapacityContext.DEFAULT_PARTITION)),
        user.weight);
  }

  @Override
  public QueueLimits limits(int activeUsers) {
    Map<String, QueueLimits> byLabel = new TreeMap<>();
    for (Partition partition : leaf.context.topology.partitions()) {
      if (!partition.name().isEmpty() && leaf.config.canAccess(partition)) {
        byLabel.put(partition.name(), limits(leaf.state(partition), activeUsers, Map.of()));
      }
    }
    return limits(unlabelled(), activeUsers, byLabel);
  }

  private QueueLimits limits(
      LeafPartitionState state, int activeUsers, Map<String, QueueLimits> byLabel) {
    CapacityContext context = leaf.context;
    Resources userLimit =
        leaf.userLimits.compute(state, UserLimits.LimitFor.ACTIVE_USERS, activeUsers);
    Resources maximum = state.maximum;
    long headroomMb =
        state.partition.name().isEmpty()
            ? headroomMb(userLimit, context.none)
            : context.calculator.roundDown(userLimit.min(maximum), context.minimum).memoryMb();
    return new QueueLimits(
        path(),
        state.share.guarantee(),
        maximum,
        state.amLimit.memoryMb(),
        userAmLimitMb(state, activeUsers),
        leaf.config.maxApplications(),
        leaf.maxApplicationsPerUser(),
        userLimit.memoryMb(),
        headroomMb,
        byLabel);
  }

  private long userAmLimitMb(LeafPartitionState state, int activeUsers) {
    return leaf.context.rules.userAmLimit(state.terms, state.amLimit, activeUsers, 1).memoryMb();
  }

  private long headroomMb(Resources userLimit, Resources userUsed) {
    return Math.max(
        0, leaf.headroom(CapacityContext.DEFAULT_PARTITION, userLimit, userUsed).memoryMb());
  }

  private LeafPartitionState unlabelled() {
    return leaf.state(CapacityContext.DEFAULT_PARTITION);
  }
}
