package headroom.models.mesos.framework;

import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.work.TaskRunner;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.AllocatorClient;
import headroom.models.mesos.allocator.MesosAllocator;
import java.util.List;
import java.util.Map;

/**
 * What all frameworks of a run share.
 *
 * @param agents by node number
 * @param frameworks those that are registered, in order of submission
 * @param updates when frameworks next react to what has ended, or to a stage that is ready
 * @param appTimers the timers that application models set
 * @param everyTick whether dynamic allocation also acts when it can change nothing
 */
public record MesosContext(
    Cluster cluster,
    TaskRunner tasks,
    MesosAllocator allocator,
    List<Agent> agents,
    Map<AllocatorClient, Framework> frameworks,
    Timers updates,
    Timers appTimers,
    Warnings warnings,
    boolean everyTick) {
  public Agent agent(Node node) {
    return agents.get(node.number());
  }

  /** Returns the partition of an agent's label. With only one, no offer has to fetch its node. */
  Partition partition(Agent agent) {
    List<Partition> partitions = cluster.topology().partitions();
    return partitions.size() == 1 ? partitions.get(0) : node(agent).partition();
  }

  public Node node(Agent agent) {
    return cluster.topology().nodes().get(agent.number());
  }
}
