package headroom.models.capacity.preemption;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Node;
import headroom.engine.cluster.Request;
import headroom.engine.resources.Resources;
import headroom.models.capacity.preemption.SchedulerView.Attempt;
import headroom.models.capacity.preemption.SchedulerView.Reservation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A container or a reservation that may be taken. Exactly one of the two is set. */
record Victim(
    Attempt attempt,
    int containerId,
    Request request,
    Node node,
    long createdMs,
    @Nullable Container container,
    @Nullable Reservation reservation) {
  /** Hadoop's container id. A reservation keeps it when it is fulfilled, and with it its mark. */
  record Id(int app, int attempt, int container) {}

  static Victim of(Attempt attempt, Container container) {
    return new Victim(
        attempt,
        container.schedulerId(),
        container.request(),
        container.node(),
        container.allocatedMs(),
        container,
        null);
  }

  static Victim of(Reservation reservation) {
    return new Victim(
        reservation.attempt(),
        reservation.containerId(),
        reservation.request(),
        reservation.node(),
        reservation.createdMs(),
        null,
        reservation);
  }

  /** Returns an attempt's containers, the last stage first and the newest of a stage first. */
  static List<Container> expendableFirst(Attempt attempt) {
    List<Container> containers = attempt.app().containers();
    containers.sort(
        (a, b) ->
            a.request().stage() != b.request().stage()
                ? Integer.compare(b.request().stage(), a.request().stage())
                : Integer.compare(b.schedulerId(), a.schedulerId()));
    return containers;
  }

  Id id() {
    return new Id(attempt.app().number(), attempt.attemptNumber(), containerId);
  }

  Resources size() {
    return request.size();
  }
}
