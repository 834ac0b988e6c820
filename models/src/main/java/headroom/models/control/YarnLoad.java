package headroom.models.control;

import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;

/**
 * The ResourceManager's metrics of one resource, for the whole cluster.
 *
 * @param used allocated or reserved
 */
record YarnLoad(double pending, double available, double used) {
  static final YarnLoad NONE = new YarnLoad(0, 0, 0);

  static YarnLoad of(Topology topology, int type) {
    long pending = 0;
    long available = 0;
    for (int i = 0; i < topology.partitions().size(); i++) {
      Partition partition = topology.partitions().get(i);
      pending += partition.pending().get(type);
      available += partition.free().get(type) - partition.reserved().get(type);
    }
    return new YarnLoad(
        (double) pending,
        (double) Math.max(0, available),
        (double) (topology.total().get(type) - available));
  }

  /**
   * Returns what the cluster should hold. What is free while requests wait is of no use to them.
   */
  double need(boolean anyPending) {
    return anyPending ? pending + available + used : used;
  }

  YarnLoad plus(YarnLoad other, double times) {
    return new YarnLoad(
        pending + other.pending * times,
        available + other.available * times,
        used + other.used * times);
  }
}
