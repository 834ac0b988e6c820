package headroom.models.capacity.allocation;

import static headroom.models.capacity.queues.CapacityContext.DEFAULT_PARTITION;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityContext;
import headroom.models.capacity.queues.CapacityLeaf;
import headroom.models.capacity.queues.CapacityQueue;
import headroom.models.capacity.queues.LeafPartitionState;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.QueuePartitionState;
import headroom.models.capacity.queues.UserLimits;
import headroom.models.order.SortedArray;
import org.jspecify.annotations.Nullable;

/**
 * Walks the queue tree for the one request that is to get or reserve a node. Mirrors the {@code
 * assignContainers} methods of Hadoop's queues; {@link AppSearch} goes on within an application.
 */
final class QueueSearch {
  /** How the visit of a queue or an application ends. */
  enum Result {
    NOTHING,
    /** A request is too large for the queue's headroom, which later siblings do not get either. */
    OUT_OF_HEADROOM,
    PROPOSED
  }

  /** What the search knows of the queue that it visits at one depth of the tree. */
  private final class Depth {
    /** How far the queue may grow. */
    final MutableResources limit = context.newTotal();

    /** Hadoop's blocked headroom, which later siblings do not get. In a leaf, its headroom. */
    final MutableResources blocked = context.newTotal();

    private @Nullable Depth below;

    Depth below() {
      if (below == null) {
        below = new Depth();
      }
      return below;
    }
  }

  private final CapacityContext context;
  private final ResourceComparisons comparisons;
  private final CapacityQueue root;
  private final AppSearch appSearch;
  private final MutableResources scratch;
  private final Depth top;
  private boolean borrowing;
  private long leafVisits;

  QueueSearch(CapacityContext context, CapacityQueue root, AppSearch appSearch) {
    this.context = context;
    this.root = root;
    this.appSearch = appSearch;
    comparisons = context.comparisons;
    scratch = context.newTotal();
    top = new Depth();
  }

  /** Returns whether it made a proposal for the node. */
  boolean propose(Node node, boolean borrow) {
    borrowing = borrow;
    Partition requested = borrow ? context.topology.defaultPartition() : node.partition();
    appSearch.begin(node, requested, borrow);
    QueuePartitionState state = root.states[node.partition().number()];
    top.limit.set(requested.total());
    return isCandidate(state) && visitParent(state, top) == Result.PROPOSED;
  }

  private boolean isCandidate(QueuePartitionState state) {
    return borrowing
        ? state.queue.states[DEFAULT_PARTITION].asks > 0
        : state.accessible && state.asks > 0;
  }

  private Result visitParent(QueuePartitionState parent, Depth depth) {
    Resources ceiling = ceiling(parent, depth);
    if (!comparisons.isBelow(parent.used, ceiling)
        && !isBelowWithout(parent, ceiling, reservedInMetrics(parent))) {
      return Result.NOTHING;
    }
    MutableResources available = depth.limit;
    available.setDifference(context.limitOfParent(depth.limit, parent.maximum), parent.used);
    Depth below = depth.below();
    Result result = Result.NOTHING;
    boolean full = !context.calculator.anyPositive(available);
    SortedArray<QueuePartitionState> children = parent.childrenInOrder();
    int busyAhead = parent.busyCandidates();
    for (int i = 0; full ? busyAhead > 0 : i < children.size(); i++) {
      QueuePartitionState child = children.get(i);
      busyAhead -= child.isIdleWhenFull() ? 0 : 1;
      if ((full && child.isIdleWhenFull()) || !isCandidate(child)) {
        continue;
      }
      Result own = visitChild(child, below, available);
      if (own == Result.PROPOSED) {
        return own;
      }
      if (own == Result.OUT_OF_HEADROOM) {
        Resources blocked = comparisons.max(below.blocked, context.none);
        if (result == Result.NOTHING) {
          depth.blocked.set(context.none);
        }
        depth.blocked.add(blocked);
        available.subtract(blocked);
        full = !context.calculator.anyPositive(available);
        result = own;
      }
    }
    return result;
  }

  private Result visitChild(QueuePartitionState child, Depth depth, Resources availableInParent) {
    scratch.set(availableInParent);
    scratch.add(child.used);
    depth.limit.set(context.limitOfChild(scratch, child.maximum));
    return child instanceof LeafPartitionState state
        ? visitLeaf((CapacityLeaf) state.queue, state, depth)
        : visitParent(child, depth);
  }

  private Result visitLeaf(CapacityLeaf leaf, LeafPartitionState state, Depth depth) {
    if (leaf.activeApps.all.size() == 0) {
      return Result.NOTHING;
    }
    leaf.activeApps.reorder();
    Resources ceiling = ceiling(state, depth);
    MutableResources headroom = depth.blocked;
    headroom.setDifference(ceiling, state.used);
    return comparisons.isBelow(state.used, ceiling)
        ? visitAppsWithRequests(leaf, state, depth)
        : visitReserving(leaf, state, depth, ceiling);
  }

  /** Visits the applications with demand, until it has seen a refusal of each of their users. */
  private Result visitAppsWithRequests(CapacityLeaf leaf, LeafPartitionState state, Depth depth) {
    UserLimits.CachedLimit entry = lookAtLeaf(leaf, state, depth);

    long visit = ++leafVisits;
    SortedArray<CapacityAttempt> attempts = leaf.activeApps.withRequests;
    int unseen = attempts.size();

    for (int i = 0; unseen > 0; i++) {
      CapacityAttempt attempt = attempts.get(i);
      LeafUser user = attempt.user;
      if (user.refusedInVisit == visit) {
        continue;
      }
      Resources limit = user.weighted(leaf.userLimits.value(entry));
      if (appSearch.refusesAllOf(user, limit)) {
        user.refusedInVisit = visit;
        unseen -= user.demandingActiveApps;
        continue;
      }

      unseen--;
      Result result = appSearch.visit(attempt, limit, depth.blocked);
      if (result != Result.NOTHING) {
        return result;
      }
    }

    return Result.NOTHING;
  }

  /** A leaf at its limit is walked only as long as each application could give up a reservation. */
  private Result visitReserving(
      CapacityLeaf leaf, LeafPartitionState state, Depth depth, Resources ceiling) {
    SortedArray<CapacityAttempt> attempts = leaf.activeApps.all;
    state.setIdleWhenFull(
        state.partition.number() == DEFAULT_PARTITION
            && attempts.get(0).reservedIn(DEFAULT_PARTITION).isZero());
    Result result = Result.NOTHING;
    for (int i = 0; result == Result.NOTHING && i < attempts.size(); i++) {
      CapacityAttempt attempt = attempts.get(i);
      if (!isBelowWithout(state, ceiling, attempt.reservedIn(DEFAULT_PARTITION))) {
        break;
      }
      Resources limit = leaf.userLimits.value(lookAtLeaf(leaf, state, depth));
      result = appSearch.visit(attempt, attempt.user.weighted(limit), depth.blocked);
    }
    return result;
  }

  /** Stores the leaf's limit and refreshes the user limit, as Hadoop does for each application. */
  private UserLimits.CachedLimit lookAtLeaf(
      CapacityLeaf leaf, LeafPartitionState state, Depth depth) {
    // Nodes of different partitions overwrite each other's value, so no heartbeat can be skipped.
    if (leaf.storeCurrentLimit(depth.limit) && context.partitions > 1) {
      context.filter.changed();
    }
    return leaf.userLimits.refresh(
        state.partition.number(),
        borrowing ? UserLimits.LimitFor.BORROWERS : UserLimits.LimitFor.ACTIVE_USERS);
  }

  private Resources ceiling(QueuePartitionState state, Depth depth) {
    return borrowing ? state.partition.total() : comparisons.min(state.maximum, depth.limit);
  }

  private boolean isBelowWithout(QueuePartitionState state, Resources ceiling, Resources reserved) {
    if (!context.settings.continueLooking() || reserved.isZero()) {
      return false;
    }
    scratch.setDifference(state.used, reserved);
    return comparisons.isBelow(scratch, ceiling);
  }

  /**
   * Hadoop reads a parent's reservations from metrics of the default partition's first two types.
   */
  private Resources reservedInMetrics(QueuePartitionState parent) {
    Resources reserved = parent.queue.states[DEFAULT_PARTITION].reserved;
    return reserved.withOnly(reserved.memoryMb(), reserved.vcores());
  }
}
