package headroom.models.capacity;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Node;
import headroom.engine.events.Heartbeats;
import org.jspecify.annotations.Nullable;

/**
 * Books containers and reservations with applications, users and queues. The order of the steps is
 * Hadoop's, because the users' shares are floats.
 */
final class Bookkeeper {
  private final Context context;
  private final Heartbeats heartbeats;
  private final Host[] hosts;

  Bookkeeper(Context context) {
    this.context = context;
    heartbeats = context.yarn.heartbeats();
    hosts = context.topology.nodes().stream().map(Host::new).toArray(Host[]::new);
  }

  Host host(Node node) {
    return hosts[node.number()];
  }

  void allocate(Ask ask, Node node, @Nullable Reservation givenUp) {
    grant(ask, node, ask.attempt.nextContainerId());
    if (givenUp != null) {
      cancel(givenUp);
    }
    ask.attempt.leaf.use(ask.attempt, node.partition(), ask.size, 1);
  }

  void reserve(Ask ask, Host host) {
    Reservation reservation = new Reservation(ask, host, context.cluster.nowMs());
    host.reservation = reservation;
    ask.add(reservation);
    context.cluster.reserve(ask.attempt.app, host.node, reservation.size);
    bookReserved(reservation, 1);
    ask.attempt.leaf.use(ask.attempt, reservation.partition(), reservation.size, 1);
  }

  /** Turns a reservation into its container. Queue and user have been paying for it already. */
  void fulfil(Reservation reservation) {
    Ask ask = reservation.ask;
    ask.attempt.noteFulfilled(reservation);
    unreserve(reservation);
    grant(ask, reservation.host.node, reservation.containerId());
    if (!ask.size.equals(reservation.size)) {
      ask.attempt.leaf.use(
          ask.attempt, reservation.partition(), ask.size.minus(reservation.size), 1);
    }
  }

  void cancel(Reservation reservation) {
    Attempt attempt = reservation.ask.attempt;
    unreserve(reservation);
    attempt.leaf.use(attempt, reservation.partition(), reservation.size, -1);
  }

  /** Moves a reservation to an unreserved node of the same partition. */
  void move(Reservation reservation, Node target) {
    Host source = reservation.host;
    App app = reservation.ask.attempt.app;
    source.reservation = null;
    context.cluster.unreserve(app, source.node, reservation.size);
    heartbeats.wake(source.node.number());
    reservation.ask.move(reservation, host(target));
    host(target).reservation = reservation;
    context.cluster.reserve(app, target, reservation.size);
    heartbeats.wakeUrgently(target.number());
    context.pace.changed();
  }

  /** Credits a container that has ended. */
  void release(Container container) {
    Attempt attempt = container.lot().attachment(Attempt.class);
    Node node = container.node();
    attempt.usedIn(node.partition().number()).subtract(container.size());
    attempt.leaf.use(attempt, node.partition(), container.size(), -1);
    if (node.isReserved()) {
      heartbeats.wakeUrgently(node.number());
    } else {
      heartbeats.wake(node.number());
    }
  }

  private void grant(Ask ask, Node node, int containerId) {
    Attempt attempt = ask.attempt;
    attempt.master.grant(ask.lot, node).setSchedulerId(containerId);
    attempt.granted(ask, node.partition());
  }

  private void unreserve(Reservation reservation) {
    Host host = reservation.host;
    host.reservation = null;
    reservation.ask.remove(reservation);
    context.cluster.unreserve(reservation.ask.attempt.app, host.node, reservation.size);
    bookReserved(reservation, -1);
    heartbeats.wake(host.node.number());
  }

  private static void bookReserved(Reservation reservation, int sign) {
    Attempt attempt = reservation.ask.attempt;
    int partition = reservation.partition().number();
    attempt.reservedIn(partition).add(reservation.size, sign);
    attempt.leaf.books[partition].reserve(reservation.size, sign);
    if (partition == Context.DEFAULT_PARTITION) {
      attempt.user.reservedInDefaultPartition.add(reservation.size, sign);
    }
  }
}
