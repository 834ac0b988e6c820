package headroom.models.capacity.allocation;

import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import headroom.models.capacity.queues.CapacityAccounting;
import headroom.models.capacity.queues.CapacityContext;
import headroom.models.capacity.queues.CapacityHeartbeatFilter;
import headroom.models.capacity.queues.CapacityQueue;
import headroom.models.capacity.queues.NodeReservation;
import headroom.models.capacity.queues.PendingAsk;
import headroom.models.capacity.queues.QueuePartitionState;
import java.util.Objects;

/** Handles a node's heartbeat: serves its reservation, or searches and commits. */
public final class CapacityAllocator {
  private final CapacityContext context;
  private final Calculator calculator;
  private final Heartbeats heartbeats;
  private final CapacityAccounting accounting;
  private final AppSearch appSearch;
  private final QueueSearch search;
  private final MutableResources usedAfter;
  private final int maxProposals;

  public CapacityAllocator(CapacityContext context, CapacityQueue root) {
    this.context = context;
    this.accounting = context.accounting;
    calculator = context.calculator;
    heartbeats = context.yarn.heartbeats();
    appSearch = new AppSearch(context);
    search = new QueueSearch(context, root, appSearch);
    usedAfter = context.newTotal();
    maxProposals = context.settings.containersPerHeartbeat();
  }

  public void heartbeat(Node node) {
    if (node.isReserved()) {
      serve(Objects.requireNonNull(accounting.reservationOn(node)));
    } else if (fitsMinimum(node)) {
      if (context.filter.hasRequestsFor(node.partition())) {
        fill(node);
      } else {
        context.filter.skipPartition(node);
      }
    }
    if (node.isReserved() || !fitsMinimum(node)) {
      heartbeats.skipUntilNodeChanges(node.number());
    }
  }

  private boolean fitsMinimum(Node node) {
    return calculator.fitsIn(context.minimum, node.free());
  }

  /** A reserved node tries only its reservation, and checks no limit. */
  private void serve(NodeReservation reservation) {
    PendingAsk ask = reservation.ask();
    if (ask.count == 0) {
      accounting.cancel(reservation);
    } else if (reservation.node().isDraining()) {
      return; // Hadoop accepts no proposal for it, not even to reserve it again.
    } else if (calculator.fitsIn(ask.size, reservation.node().free())) {
      accounting.fulfil(reservation);
    } else {
      ask.retried();
    }
  }

  private void fill(Node node) {
    CapacityHeartbeatFilter filter = context.filter;
    for (int proposals = 0; proposals < maxProposals && fitsMinimum(node); proposals++) {
      long changesBefore = filter.changes();
      appSearch.beginHeartbeat();
      boolean proposed =
          search.propose(node, /* borrow= */ false)
              || (!node.partition().exclusive() && search.propose(node, /* borrow= */ true));
      if (proposed && !node.isDraining() && isAcceptable(appSearch.proposal, node.partition())) {
        commit(appSearch.proposal, node);
      }
      if (filter.changes() == changesBefore) {
        skipIdleHeartbeats(node);
        return;
      }
      if (!proposed || !appSearch.proposal.fits) {
        return;
      }
    }
    if (fitsMinimum(node) && filter.hasRequestsFor(node.partition())) {
      filter.cutShort();
    }
  }

  private void skipIdleHeartbeats(Node node) {
    long intervals = appSearch.skippableIntervals();
    if (intervals <= 0) {
      return;
    }
    if (intervals != Long.MAX_VALUE) {
      context.filter.resumeAfter(intervals);
    }
    if (appSearch.dependedOnNode()) {
      context.filter.skipNode(node);
    } else {
      context.filter.skipPartition(node);
    }
  }

  /** Checks the user limit and the maximums again, by the formulas of Hadoop's {@code accept}. */
  private boolean isAcceptable(AllocationProposal proposal, Partition partition) {
    PendingAsk ask = Objects.requireNonNull(proposal.ask);
    Resources released = proposal.unreserved == null ? context.none : proposal.unreserved.size();
    usedAfter.setDifference(ask.attempt.user.usedIn(partition.number()), released);
    if (context.comparisons.exceeds(usedAfter, proposal.userLimit)) {
      return false;
    }
    for (QueuePartitionState state = ask.attempt.leaf.state(partition);
        state != null;
        state = state.parent) {
      Resources maximum = proposal.borrowing ? partition.total() : state.maximum;
      usedAfter.setDifference(state.used, released);
      usedAfter.add(ask.size);
      if (!calculator.fitsIn(usedAfter, maximum)) {
        return false;
      }
    }
    return true;
  }

  private void commit(AllocationProposal proposal, Node node) {
    PendingAsk ask = Objects.requireNonNull(proposal.ask);
    if (proposal.fits) {
      accounting.allocate(ask, node, proposal.unreserved);
    } else {
      accounting.reserve(ask, node);
    }
  }
}
