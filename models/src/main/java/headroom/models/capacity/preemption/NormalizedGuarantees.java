package headroom.models.capacity.preemption;

import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import java.util.List;

/** The part of each spare resource that goes to each of the siblings that still ask for more. */
final class NormalizedGuarantees {
  private final List<QueueSnapshot> snapshots;
  private final boolean evenly;
  private final boolean servesTinyQueues;
  private final MutableResources guarantees;
  private float absoluteCapacities;

  NormalizedGuarantees(
      List<QueueSnapshot> snapshots, boolean evenly, boolean servesTinyQueues, Resources zero) {
    this.servesTinyQueues = servesTinyQueues;
    this.snapshots = snapshots;
    this.evenly = evenly;
    guarantees = new MutableResources(zero);
    for (QueueSnapshot snapshot : snapshots) {
      guarantees.add(snapshot.guarantee);
      absoluteCapacities += snapshot.absoluteCapacity;
    }
  }

  /** Returns a queue's part by resource type, each computed as a float. */
  double[] of(QueueSnapshot snapshot) {
    double[] parts = new double[guarantees.types()];
    for (int type = 0; type < parts.length; type++) {
      if (evenly || (servesTinyQueues && (absoluteCapacities == 0 || guarantees.get(type) == 0))) {
        parts[type] = 1.0f / snapshots.size();
      } else if (servesTinyQueues && someGuaranteeRoundsToZero(type)) {
        parts[type] = snapshot.absoluteCapacity / absoluteCapacities;
      } else if (guarantees.get(type) != 0) {
        parts[type] = (float) snapshot.guarantee.get(type) / (float) guarantees.get(type);
      }
    }
    return parts;
  }

  private boolean someGuaranteeRoundsToZero(int type) {
    return snapshots.stream()
        .anyMatch(queue -> queue.guarantee.get(type) == 0 && queue.absoluteCapacity != 0);
  }
}
