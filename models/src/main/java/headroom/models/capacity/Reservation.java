package headroom.models.capacity;

import headroom.engine.cluster.Partition;
import headroom.engine.resources.Resources;

/** A node that is held for one container of an ask, until that container fits. */
final class Reservation {
  final Ask ask;
  final Resources size;

  /** The number that the container will have in its application. */
  final int containerId;

  Host host;

  Reservation(Ask ask, Host host, int containerId) {
    this.ask = ask;
    this.host = host;
    this.containerId = containerId;
    size = ask.request.size();
  }

  Partition partition() {
    return host.node.partition();
  }
}
