package headroom.models.capacity.preemption;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.NodeReservation;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A container or a reservation that may be taken.
 *
 * @param container null where Hadoop has the record of a reservation in hand
 */
record Victim(
    CapacityAttempt attempt,
    int containerId,
    Request request,
    Node node,
    long createdMs,
    @Nullable Container container) {
  /** Hadoop's container id. A fulfilled reservation keeps it, and so stays marked for killing. */
  record Id(int app, int attempt, int container) {}

  /** The highest id first. */
  static final Comparator<Victim> NEWEST_FIRST =
      Comparator.comparingInt((Victim victim) -> victim.attempt.appNumber)
          .thenComparingInt(victim -> victim.attempt.number)
          .thenComparingInt(Victim::containerId)
          .reversed();

  static Victim of(Container container) {
    return new Victim(
        CapacityAttempt.of(container),
        container.schedulerId(),
        container.request(),
        container.node(),
        container.allocatedMs(),
        container);
  }

  static Victim of(NodeReservation reservation) {
    return new Victim(
        reservation.attempt(),
        reservation.containerId(),
        reservation.request(),
        reservation.node(),
        reservation.createdMs(),
        null);
  }

  /** Returns an attempt's containers, the last stage first and the newest of a stage first. */
  static List<Container> expendableFirst(CapacityAttempt attempt) {
    List<Container> containers = attempt.app.containers();
    containers.sort(
        (a, b) ->
            a.request().kind() != b.request().kind()
                ? Integer.compare(b.request().kind(), a.request().kind())
                : Integer.compare(b.schedulerId(), a.schedulerId()));
    return containers;
  }

  /** Returns the record of the reservation that this container came from. */
  Victim asReservation() {
    return new Victim(attempt, containerId, request, node, createdMs, null);
  }

  QueueConfig leaf() {
    return attempt.leaf.config;
  }

  Id id() {
    return new Id(attempt.appNumber, attempt.number, containerId);
  }

  Resources size() {
    return request.size();
  }
}
