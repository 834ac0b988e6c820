package headroom.models.mesos.explain;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeState;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.AllocatorClient;
import headroom.models.mesos.allocator.OfferPreview;
import headroom.models.mesos.allocator.Quotas;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.framework.FineGrainedSpark;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.MesosContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Searches the agents that have room for the one that is closest to being offered to a framework.
 */
final class ObstacleSearch {
  private final MesosContext context;
  private final Quotas quotas;

  /** The agents that have room for each size, kept until the cluster changes. */
  private final Map<Resources, List<Agent>> withRoom = new HashMap<>();

  private long withRoomVersion = -1;

  ObstacleSearch(MesosContext context) {
    this.context = context;
    quotas = context.allocator().quotas();
  }

  /**
   * Returns null if no agent has room. Unless {@code anywhere}, only those that run one of its
   * executors can have any.
   */
  @Nullable ClosestAgent closest(Framework framework, boolean anywhere) {
    ClosestAgent closest =
        framework instanceof FineGrainedSpark fine
            ? closest(framework, fine.agentsWithExecutor(), fine.taskSize(), null)
            : null;
    Resources size = framework.nextLaunch().request().size();
    return anywhere ? closest(framework, withRoomFor(size), size, closest) : closest;
  }

  private List<Agent> withRoomFor(Resources size) {
    if (withRoomVersion != context.cluster().version()) {
      withRoomVersion = context.cluster().version();
      withRoom.clear();
    }
    return withRoom.computeIfAbsent(
        size,
        unused ->
            context.cluster().topology().nodes().stream()
                .filter(node -> node.state() == NodeState.RUNNING && size.fitsIn(node.free()))
                .map(context::agent)
                .toList());
  }

  private @Nullable ClosestAgent closest(
      Framework framework, Collection<Agent> agents, Resources size, @Nullable ClosestAgent soFar) {
    if (agents.isEmpty()) {
      return soFar;
    }
    ClosestAgent closest = soFar;
    OfferObstacle unavoidable = unavoidable(framework, size);
    List<Partition> partitions = framework.nextLaunch().partitions();
    for (Agent agent : agents) {
      if (closest != null && closest.obstacle().compareTo(unavoidable) >= 0) {
        break;
      }
      Node node = context.node(agent);
      if (size.fitsIn(node.free()) && partitions.contains(node.partition())) {
        OfferObstacle obstacle = on(agent, framework, size);
        if (closest == null || obstacle.compareTo(closest.obstacle()) > 0) {
          closest = new ClosestAgent(framework, obstacle, agent, size);
        }
      }
    }
    return closest;
  }

  /** Returns an obstacle that no agent gets past, at which the search can stop. */
  private OfferObstacle unavoidable(Framework framework, Resources size) {
    Role role = framework.client().role();
    OfferObstacle first =
        FrameworkAdvice.ownCap(framework) == null ? OfferObstacle.NONE : OfferObstacle.OWN_CAP;
    for (int type = 0; type < size.types() && !role.mayUseReservations(); type++) {
      if (size.get(type) > role.belowLimit(type)) {
        return OfferObstacle.QUOTA_LIMIT;
      }
      if (size.get(type) > quotas.notSetAside(role, type)) {
        first = OfferObstacle.OTHERS_GUARANTEES;
      }
    }
    return first;
  }

  private OfferObstacle on(Agent agent, Framework framework, Resources size) {
    AllocatorClient client = framework.client();
    if (agent.isKeptFrom(client)) {
      return OfferObstacle.GPU_FILTER;
    }
    if (!size.fitsIn(OfferPreview.unreservedOrOwn(agent, client.role()))) {
      return OfferObstacle.RESERVATION;
    }
    if (!size.fitsIn(OfferPreview.withinLimit(agent, client.role()))) {
      return OfferObstacle.QUOTA_LIMIT;
    }
    Resources offerable = OfferPreview.offerable(agent, client.role(), quotas);
    if (!size.fitsIn(offerable)) {
      return OfferObstacle.OTHERS_GUARANTEES;
    }
    if (!context.allocator().settings().allocatable(offerable)) {
      return OfferObstacle.MIN_ALLOCATABLE;
    }
    if (FrameworkAdvice.ownCap(framework) != null) {
      return OfferObstacle.OWN_CAP;
    }
    long nowMs = context.cluster().nowMs();
    return OfferPreview.filteredUntilMs(agent, client, quotas, nowMs) > nowMs
        ? OfferObstacle.OWN_FILTER
        : OfferObstacle.NONE;
  }
}
