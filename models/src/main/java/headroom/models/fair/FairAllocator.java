package headroom.models.fair;

import headroom.engine.cluster.Request;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.fair.config.FairSettings;
import headroom.models.fair.queues.FairAttempt;
import headroom.models.fair.queues.FairContext;
import headroom.models.fair.queues.FairNode;
import headroom.models.fair.queues.FairParent;
import java.util.List;
import java.util.Objects;

/** Offers a node to those that preempted on it, then to its reservation, then to the queues. */
final class FairAllocator {
  private final FairContext context;
  private final FairSettings properties;
  private final FairParent root;

  /** What this heartbeat may still hand out before a dynamic limit ends it. */
  private final MutableResources allowance;

  FairAllocator(FairContext context, FairParent root) {
    this.context = context;
    this.root = root;
    properties = context.properties;
    allowance = new MutableResources(context.types);
  }

  void heartbeat(FairNode fairNode) {
    long changesBefore = context.filter.changes();
    if (!fairNode.preemptedFor.isEmpty()) {
      assignPreempted(fairNode);
    }
    if (!serveReservation(fairNode) && context.filter.admits(fairNode.node)) {
      offerToQueues(fairNode);
    }
    boolean decided = context.filter.changes() != changesBefore;
    if (decided) {
      context.free.endHeartbeat();
    }
    context.filter.afterHeartbeat(fairNode, decided);
  }

  private void assignPreempted(FairNode fairNode) {
    if (fairNode
        .preemptedFor
        .keySet()
        .removeIf(
            attempt -> attempt.hasEnded() || !attempt.isStarved() || attempt.starvation.isNone())) {
      context.filter.changed();
    }
    for (FairAttempt attempt : List.copyOf(fairNode.preemptedFor.keySet())) {
      Resources entitled = Objects.requireNonNull(fairNode.preemptedFor.get(attempt)).snapshot();
      while (!entitled.isZero()) {
        Request request = attempt.choose(fairNode);
        if (request == null || !take(attempt, request, fairNode)) {
          break;
        }
        entitled = Arithmetic.shortfall(entitled, request.size());
      }
    }
  }

  /** Returns whether the node had a reservation that was still valid, which ends the heartbeat. */
  private boolean serveReservation(FairNode fairNode) {
    FairNode.Reservation reservation = fairNode.reservation;
    if (reservation == null) {
      return false;
    }
    FairAttempt attempt = reservation.attempt();
    Request request = attempt.stillPending(reservation.request().kind(), fairNode.node);
    if (request == null) {
      attempt.unreserve(fairNode);
      return false;
    }
    if (request.size().fitsIn(fairNode.node.free())
        && reservation.request().size().fitsIn(fairNode.node.free())) {
      attempt.allocate(request, fairNode, reservation);
    }
    return true;
  }

  private void offerToQueues(FairNode fairNode) {
    if (properties.assignMultiple()) {
      for (int type = 0; type < context.types; type++) {
        allowance.set(type, fairNode.node.free().get(type) / 2);
      }
    }
    for (int containers = 1; ; containers++) {
      FairAttempt attempt = root.visit(fairNode);
      if (attempt == null) {
        context.filter.searchFailed(root);
        return;
      }
      Request request = Objects.requireNonNull(attempt.choose(fairNode));
      if (!take(attempt, request, fairNode) || !mayGoOn(containers, request.size())) {
        return;
      }
    }
  }

  /** Allocates a container and returns true, or else reserves the node. */
  private static boolean take(FairAttempt attempt, Request request, FairNode fairNode) {
    boolean fits = request.size().fitsIn(fairNode.node.free());
    if (fits) {
      attempt.allocate(request, fairNode, null);
    } else if (fairNode.reservation == null) {
      attempt.reserve(request, fairNode);
    } else if (fairNode.reservation.attempt() == attempt) {
      attempt.reserveAgain(request, fairNode);
    }
    return fits;
  }

  private boolean mayGoOn(int containers, Resources lastSize) {
    if (!properties.assignMultiple()) {
      return false;
    }
    if (properties.dynamicMaxAssign()) {
      allowance.subtract(lastSize);
      return context.zero.fitsIn(allowance);
    }
    return properties.maxAssign() <= 0 || containers < properties.maxAssign();
  }
}
