package headroom.models.capacity.queues;

import headroom.engine.cluster.ContainerGroup;
import headroom.engine.cluster.Request;
import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An attempt's outstanding request for one stage, and the nodes that are reserved for it. */
public final class PendingAsk {
  /** How many heartbeats beyond one an interval a node can have before the next change. */
  private static final int SPARE_HEARTBEATS = 3;

  private static final int MOST_SKIPPED_INTERVALS = 1 << 20;

  public final CapacityAttempt attempt;
  Request request;
  ContainerGroup group;

  /** Copies of the request's, because every search reads them. */
  public Resources size;

  public Partition partition;

  public int count;

  /** How often it was looked at since it last got a node of the default partition. */
  public int missedOpportunities;

  private final Heartbeats heartbeats;

  /** Its order decides which reservation is given up. As in Hadoop, it is dropped when empty. */
  private Set<NodeReservation> reservations = Set.of();

  /** Its retries are its reserved nodes' regular heartbeats since this mark, and the others. */
  private final Heartbeats.Mark counted = new Heartbeats.Mark();

  private long otherRetries;
  private int reserved;

  /** How many of the reserved nodes are not draining. */
  private int retrying;

  private float starvationRate;

  PendingAsk(CapacityAttempt attempt, Request request, Heartbeats heartbeats) {
    this.attempt = attempt;
    this.heartbeats = heartbeats;
    setRequest(request);
  }

  /** Takes the request that the application has last made for its stage. */
  void setRequest(Request asked) {
    request = asked;
    group = attempt.app.requestedGroup(asked.kind());
    group.attach(attempt);
    size = group.size();
    partition = asked.partition();
    starvationRate = attempt.leaf.starvationRate(size);
  }

  Set<NodeReservation> reservations() {
    return reservations;
  }

  void add(NodeReservation reservation) {
    if (reserved == 0) {
      reservations = new HashSet<>();
    }
    reservations.add(reservation);
    reservationsChanged();
  }

  void remove(NodeReservation reservation) {
    reservations.remove(reservation);

    reservationsChanged();
  }

  /** Moves a reservation, and keeps the count of retries. */
  void move(NodeReservation from, NodeReservation to) {
    otherRetries = retries();
    heartbeats.mark(counted);
    reservations.remove(from);
    reservations.add(to);
    recountReserved();
  }

  /** Keeps the count of retries when a reserved node has just begun or ceased to drain. */
  public void recountDraining(Node node) {
    long own = heartbeats.countSince(counted, node.number());
    otherRetries = retries() + (node.isDraining() ? own : -own);
    heartbeats.mark(counted);
    countRetrying();
  }

  /**
   * Notes a heartbeat of a reserved node that is still too full. Regular ones are counted later.
   */
  public void retried() {
    if (!heartbeats.deliveringRegular()) {
      otherRetries++;
    }
  }

  /** Returns the first reservation that holds at least an amount. */
  public @Nullable NodeReservation reservationHolding(Resources amount, Calculator calculator) {
    for (NodeReservation reservation : reservations) {
      if (calculator.fitsIn(amount, reservation.size())) {
        return reservation;
      }
    }
    return null;
  }

  /** Mirrors Hadoop's {@code shouldAllocOrReserveNewContainer}. */
  public boolean mayTakeAnotherNode() {

    return count > reserved || isStarved();
  }

  private boolean isStarved() {
    // The bounds nearly always decide it, which saves asking for each node's count.
    int lacking = reserved - count + 1;
    return starvation(mostRetries()) >= lacking
        && (starvation(otherRetries + heartbeats.minCountSince(counted) * retrying) >= lacking
            || starvation(retries()) >= lacking);
  }

  /** Returns for how many whole intervals, at least, {@link #mayTakeAnotherNode} stays false. */
  public long intervalsWithoutAnotherNode() {

    double lacking = reserved - count + 1 - (double) starvation(mostRetries());
    return lacking <= 0
        ? 0
        : (long) Math.min(lacking / starvationRate, MOST_SKIPPED_INTERVALS) - SPARE_HEARTBEATS;
  }

  /** Returns how many nodes it may reserve beyond its count. */
  private float starvation(long retries) {
    return (float) Math.min(retries, Integer.MAX_VALUE) / reserved * starvationRate;
  }

  private long mostRetries() {
    return otherRetries + heartbeats.maxCountSince(counted) * reserved;
  }

  private long retries() {
    long retries = otherRetries;
    for (NodeReservation reservation : reservations) {
      if (!reservation.node().isDraining()) {
        retries += heartbeats.countSince(counted, reservation.node().number());
      }
    }
    return retries;
  }

  private void reservationsChanged() {
    recountReserved();
    otherRetries = 0;
    heartbeats.mark(counted);
  }

  /** A draining node is never reserved anew, so they need counting only if there was one. */
  private void recountReserved() {
    boolean noneDrains = retrying == reserved;
    reserved = reservations.size();
    if (noneDrains) {
      retrying = reserved;
    } else {
      countRetrying();
    }
  }

  private void countRetrying() {
    retrying = 0;
    for (NodeReservation reservation : reservations) {
      retrying += reservation.node().isDraining() ? 0 : 1;
    }
  }
}
