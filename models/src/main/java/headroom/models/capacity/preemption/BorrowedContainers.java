package headroom.models.capacity.preemption;

import headroom.engine.cluster.Container;
import headroom.engine.nodes.Partition;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.queues.CapacityAccounting;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.NodeReservation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Hadoop's list of what unlabelled requests hold in non-exclusive partitions, which is taken first.
 *
 * <p>The list keeps a reservation's record after it is fulfilled. Killing that record spares the
 * container, and instead drops any later reservation of its stage on the node. The record of that
 * one then takes its place in the list, for good.
 */
final class BorrowedContainers {
  private final Set<Victim.Id> removed = new HashSet<>();
  private final List<Victim> leftBehind = new ArrayList<>();

  /** Returns the entries of a leaf for a partition, the highest container id first. */
  List<Victim> of(QueueConfig leaf, List<CapacityAttempt> attempts, Partition partition) {
    List<Victim> entries = new ArrayList<>(leftBehind);
    for (CapacityAttempt attempt : attempts) {
      for (Container container : attempt.app.containers()) {
        Victim victim = Victim.of(container);
        entries.add(attempt.wasReserved(container) ? victim.asReservation() : victim);
      }
      attempt.reservations().forEach(reservation -> entries.add(Victim.of(reservation)));
    }
    entries.removeIf(
        entry ->
            entry.leaf() != leaf
                || entry.node().partition() != partition
                || entry.request().partition() == partition
                || removed.contains(entry.id()));
    entries.sort(Victim.NEWEST_FIRST);
    return entries;
  }

  /** Kills the record of a reservation, which may have been fulfilled or dropped since. */
  void killRecord(Victim entry, CapacityAccounting accounting) {
    NodeReservation present = accounting.reservationOn(entry.node());
    if (present == null
        || present.attempt().app != entry.attempt().app
        || present.request().kind() != entry.request().kind()) {
      return;
    }
    Victim dropped = Victim.of(present);
    accounting.cancel(present);
    if (!dropped.id().equals(entry.id())) {
      leftBehind.add(dropped);
      if (!leftBehind.remove(entry)) {
        removed.add(entry.id());
      }
    }
  }
}
