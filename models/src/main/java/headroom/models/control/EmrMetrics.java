package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.scaling.EmrRules;

/** What EMR sends to CloudWatch about the whole cluster. */
final class EmrMetrics {
  private EmrMetrics() {}

  static double value(EmrRules.Metric metric, Cluster cluster) {
    Topology topology = cluster.topology();
    long totalMb = topology.total().memoryMb();
    double availableMb = YarnLoad.of(topology, Resources.MEMORY).available();
    return switch (metric) {
      case MEMORY_AVAILABLE_PERCENTAGE -> totalMb == 0 ? 0 : 100 * availableMb / (double) totalMb;
      case CONTAINER_PENDING_RATIO ->
          pendingRatio(cluster.pendingContainers(), cluster.heldContainers());
      case CONTAINER_PENDING -> (double) cluster.pendingContainers();
      case CONTAINER_ALLOCATED -> (double) cluster.heldContainers();
      case CONTAINER_RESERVED -> cluster.reservedContainers();
      case MEMORY_AVAILABLE_MB -> availableMb;
      case MEMORY_ALLOCATED_MB -> (double) (totalMb - topology.freeMb());
      case MEMORY_RESERVED_MB ->
          (double)
              topology.partitions().stream().mapToLong(each -> each.reserved().memoryMb()).sum();
      case MEMORY_TOTAL_MB -> (double) totalMb;
      case APPS_PENDING -> cluster.liveApps() - cluster.runningApps();
      case APPS_RUNNING -> cluster.runningApps();
      case IS_IDLE -> cluster.liveApps() == 0 ? 1 : 0;
    };
  }

  static double pendingRatio(long pending, long allocated) {
    return (double) pending / (double) Math.max(1, allocated);
  }
}
