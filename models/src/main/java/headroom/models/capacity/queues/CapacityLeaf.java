package headroom.models.capacity.queues;

import static headroom.models.capacity.queues.CapacityContext.DEFAULT_PARTITION;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.capacity.config.QueueConfig;

/** A queue that holds applications. */
public final class CapacityLeaf extends CapacityQueue {
  public final LeafUsers users;
  public final UserLimits userLimits;
  public final ActiveApps activeApps;
  public final PendingApps pendingApps;

  public int liveApps;

  /** How far it could grow when it last looked at an application, in whichever partition. */
  private final MutableResources currentLimit;

  private final float smallestRequestsIdleShare;
  private Resources roundedMaximum;

  @SuppressWarnings("NullAway") // The parts only keep the reference while they are made.
  CapacityLeaf(CapacityContext context, QueueConfig config, CapacityQueue parent) {
    super(context, config, parent);
    currentLimit = context.newTotal();
    roundedMaximum = context.none;
    Resources largest = config.maximumAllocation;
    smallestRequestsIdleShare = context.calculator.ratio(largest.minus(context.minimum), largest);
    activeApps = new ActiveApps(config.appOrder(context.yarn.input().plugins()));
    users = new LeafUsers(this);
    userLimits = new UserLimits(this);
    pendingApps = new PendingApps(this);
  }

  public LeafPartitionState state(Partition partition) {
    return state(partition.number());
  }

  public LeafPartitionState state(int partition) {
    return (LeafPartitionState) states[partition];
  }

  public Resources currentLimit() {
    return currentLimit;
  }

  /** Stores the limit that a visit brought, and returns whether it differs from the last. */
  public boolean storeCurrentLimit(Resources limit) {
    Resources capped = context.comparisons.min(roundedMaximum, limit);
    boolean differs = !currentLimit.equals(capped);
    currentLimit.set(capped);
    return differs;
  }

  /** Returns how much more a user may take. Mirrors {@code AbstractLeafQueue.getHeadroom}. */
  public Resources headroom(int partition, Resources userLimit, Resources userUsed) {
    LeafPartitionState state = state(partition);
    QueuePartitionState root = state;
    while (root.parent != null) {
      root = root.parent;
    }
    Resources limit = partition == DEFAULT_PARTITION ? currentLimit : state.maximum;
    Resources available =
        Arithmetic.shortfall(userLimit, userUsed).min(Arithmetic.shortfall(limit, state.used));
    Resources total = root.partition.total();
    Resources rounded = context.calculator.roundDown(available, context.minimum);
    return context.calculator.min(total, total.minus(root.used), rounded);
  }

  /** Returns how much each retry of a reservation counts toward reserving one node more. */
  float starvationRate(Resources size) {
    return 1.0f
        - Math.min(
            context.calculator.ratio(size, config.maximumAllocation), smallestRequestsIdleShare);
  }

  public int maxApplicationsPerUser() {
    return context.rules.maxApplicationsPerUser(
        state(DEFAULT_PARTITION).terms, config.maxApplications());
  }

  /** Adds a container or a reservation to the use of the queues and the user; -1 takes it away. */
  void use(CapacityAttempt attempt, Partition partition, Resources size, int sign) {
    activeApps.useChanged(attempt);
    states[DEFAULT_PARTITION].setIdleWhenFull(false);
    states[partition.number()].use(size, sign);
    users.use(attempt.user, partition, size, sign);
  }

  /** Notes a new request of a running master. */
  void demandChanged(CapacityAttempt attempt) {
    activeApps.demandChanged(attempt);
    states[DEFAULT_PARTITION].setIdleWhenFull(false);
  }

  /** Prepares a new leaf that no parent has handed a limit, so that the whole cluster is one. */
  void start() {
    resize(context.topology.total());
    currentLimit.set(context.topology.total());
    pendingApps.activateWhatFits();
  }

  @Override
  void resize(Resources limit) {
    userLimits.catchUp();
    super.resize(limit);
    roundedMaximum =
        context.calculator.roundDown(states[DEFAULT_PARTITION].share.maximum(), context.minimum);
    storeCurrentLimit(limit);
    users.sumSharesAfresh();
    pendingApps.activateWhatFits();
    userLimits.invalidate();
    if (activeApps.all.size() > 0) {
      userLimits.refresh(DEFAULT_PARTITION, UserLimits.LimitFor.ACTIVE_USERS);
    }
  }
}
