package headroom.models.capacity.allocation;

import static headroom.models.capacity.queues.CapacityContext.DEFAULT_PARTITION;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.capacity.allocation.QueueSearch.Result;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityContext;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.PendingAsk;
import headroom.models.release.ReleaseRule;
import java.util.ArrayList;
import java.util.List;

/**
 * Tries a node for the requests of one application. Mirrors Hadoop's {@code
 * RegularContainerAllocator} for requests that may run anywhere.
 */
final class AppSearch {
  final AllocationProposal proposal;

  private final CapacityContext context;
  private final ResourceComparisons comparisons;
  private final Calculator calculator;
  private final boolean continueLooking;
  private final boolean headroomInEveryResource;
  private final boolean headroomBeforePartition;

  /** How far the current user is above the limit; a reservation of that size must be cancelled. */
  private final MutableResources userExcess;

  private final MutableResources scratch;

  /** Of the node that is offered. */
  private Partition offered;

  private Resources capacity;
  private Resources free;

  /** The partition that a request has to name. */
  private Partition requested;

  private boolean dependedOnNode;

  /** The asks of this heartbeat that had reserved all the nodes that they may. */
  private final List<PendingAsk> atReservationLimit = new ArrayList<>();

  AppSearch(CapacityContext context) {
    this.context = context;
    comparisons = context.comparisons;
    calculator = context.calculator;
    scratch = context.newTotal();
    continueLooking = context.settings.continueLooking();
    headroomInEveryResource = context.settings.follows(ReleaseRule.HEADROOM_IN_EVERY_RESOURCE);
    headroomBeforePartition = context.settings.follows(ReleaseRule.HEADROOM_BEFORE_PARTITION);
    proposal = new AllocationProposal(context.none);
    userExcess = context.newTotal();
    offered = context.topology.defaultPartition();
    requested = offered;
    capacity = context.none;
    free = context.none;
  }

  void beginHeartbeat() {
    dependedOnNode = false;
    atReservationLimit.clear();
  }

  void begin(Node node, Partition requested, boolean borrowing) {
    offered = node.partition();
    capacity = node.capacity();
    free = node.free();
    this.requested = requested;
    proposal.borrowing = borrowing;
  }

  /** Returns whether a search of this heartbeat could have ended otherwise on another node. */
  boolean dependedOnNode() {
    return dependedOnNode;
  }

  /** Returns for how many intervals, if nothing changes, heartbeats would end as this one did. */
  long skippableIntervals() {
    long intervals = Long.MAX_VALUE;
    for (int i = 0; i < atReservationLimit.size(); i++) {
      intervals = Math.min(intervals, atReservationLimit.get(i).intervalsWithoutAnotherNode());
    }
    return intervals;
  }

  /** Returns whether a user is above the limit by more than all that the user has reserved. */
  boolean refusesAllOf(LeafUser user, Resources limit) {
    return isAbove(user, limit) && !isWithinWithout(user, user.reservedInDefaultPartition, limit);
  }

  Result visit(CapacityAttempt attempt, Resources userLimit, Resources headroom) {
    if (!attempt.asksFor(requested)) {
      return Result.NOTHING;
    }
    LeafUser user = attempt.user;
    Resources excess = context.none;
    if (isAbove(user, userLimit)) {
      if (!isWithinWithout(user, attempt.reservedIn(DEFAULT_PARTITION), userLimit)) {
        return Result.NOTHING;
      }
      userExcess.setDifference(user.usedIn(offered.number()), userLimit);
      excess = userExcess;
    }
    return proposal.borrowing && !attempt.hasMaster && !context.settings.mastersMayBorrow()
        ? Result.NOTHING
        : visitAsks(attempt, userLimit, excess, headroom);
  }

  private boolean isAbove(LeafUser user, Resources limit) {
    return comparisons.exceeds(user.usedIn(offered.number()), limit);
  }

  /** Hadoop looks at the default partition here, whichever the node is in. */
  private boolean isWithinWithout(LeafUser user, Resources reserved, Resources limit) {
    scratch.setDifference(user.usedIn(DEFAULT_PARTITION), reserved);
    return continueLooking && !comparisons.exceeds(scratch, limit);
  }

  private Result visitAsks(
      CapacityAttempt attempt, Resources userLimit, Resources excess, Resources headroom) {
    for (PendingAsk ask : attempt.pendingAsks) {
      if ((!headroomBeforePartition && ask.partition != requested)
          || (!continueLooking && !mayTakeAnotherNode(ask))) {
        continue;
      }
      if (!fitsHeadroom(ask, headroom)) {
        return Result.OUT_OF_HEADROOM;
      }
      int missed = context.lendingPartitions.isEmpty() ? 0 : countMissedOpportunity(ask);
      if (proposal.borrowing && missed < context.topology.presentNodes()) {
        return Result.NOTHING;
      }
      if (ask.partition == requested) {
        dependedOnNode = true;
        return tryNode(ask, headroom, excess) ? propose(ask, userLimit) : Result.NOTHING;
      }
    }
    return Result.NOTHING;
  }

  private boolean fitsHeadroom(PendingAsk ask, Resources headroom) {
    if (isWithin(ask.size, headroom)) {
      return true;
    }
    scratch.set(headroom);
    scratch.add(ask.attempt.reservedIn(offered.number()));
    return continueLooking && isWithin(ask.size, scratch);
  }

  private boolean isWithin(Resources size, Resources headroom) {
    return headroomInEveryResource
        ? calculator.fitsIn(size, headroom)
        : !comparisons.exceeds(size, headroom);
  }

  /** Stops counting where it no longer matters, so that heartbeats can be skipped from then on. */
  private int countMissedOpportunity(PendingAsk ask) {
    if (ask.partition.number() == DEFAULT_PARTITION
        && ask.missedOpportunities < context.topology.nodes().size()) {
      ask.missedOpportunities++;
      context.filter.changed();
    }
    return ask.missedOpportunities;
  }

  private boolean tryNode(PendingAsk ask, Resources headroom, Resources excess) {
    Resources size = ask.size;
    scratch.setDifference(size, headroom);
    Resources toUnreserve = comparisons.max(scratch, excess);
    boolean mustUnreserve = continueLooking && calculator.anyPositive(toUnreserve);
    proposal.fits = calculator.fitsIn(size, free);
    proposal.unreserved = null;
    if (!proposal.fits) {
      return !mustUnreserve && calculator.fitsIn(size, capacity) && mayTakeAnotherNode(ask);
    }
    return (!mustUnreserve && ask.mayTakeAnotherNode())
        || findToUnreserve(ask, mustUnreserve ? toUnreserve : size);
  }

  private boolean findToUnreserve(PendingAsk ask, Resources atLeast) {
    proposal.unreserved = ask.reservationHolding(atLeast, context.calculator);
    if (proposal.unreserved == null) {
      return false;
    }
    ask.attempt.leaf.userLimits.refreshFor(ask.attempt);
    return true;
  }

  /** Notes a refusal, which time alone can reverse, so that heartbeats are not skipped past it. */
  private boolean mayTakeAnotherNode(PendingAsk ask) {
    if (ask.mayTakeAnotherNode()) {
      return true;
    }
    atReservationLimit.add(ask);
    return false;
  }

  private Result propose(PendingAsk ask, Resources userLimit) {
    proposal.userLimit = userLimit;
    proposal.ask = ask;
    if (ask.missedOpportunities > 0 && offered.number() == DEFAULT_PARTITION) {
      ask.missedOpportunities = 0;
      context.filter.changed();
    }
    return Result.PROPOSED;
  }
}
