package headroom.models.control;

import headroom.engine.resources.MutableResources;
import headroom.engine.results.NodeEvent;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.ScaledGroup;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The pools that one policy resizes, and the capacity that the cluster has beside them. */
final class PolicyPools {
  /** Means are rounded, and a rounding error must not cost a node. */
  private static final double SLACK = 1e-9;

  final Autoscaling spec;
  private final Map<String, NodePool> pools;
  private final MutableResources ofOthers;

  /** Takes the pools of the whole run by name. A group that can have no node has none. */
  PolicyPools(Autoscaling spec, Map<String, NodePool> all, int types) {
    this.spec = spec;
    pools = new LinkedHashMap<>();
    spec.groups().stream()
        .map(ScaledGroup::name)
        .filter(all::containsKey)
        .forEach(name -> pools.put(name, all.get(name)));
    ofOthers = new MutableResources(types);
  }

  Collection<NodePool> all() {
    return pools.values();
  }

  /** Returns the pool of the group at that position in the policy. */
  Optional<NodePool> at(int position) {
    return position < spec.groups().size()
        ? Optional.ofNullable(pools.get(spec.groups().get(position).name()))
        : Optional.empty();
  }

  int position(NodePool pool) {
    return spec.groups().stream().map(ScaledGroup::name).toList().indexOf(pool.group.name());
  }

  ScaledGroup bounds(NodePool pool) {
    return spec.groups().get(position(pool));
  }

  int sum(ToIntFunction<NodePool> figure) {
    return all().stream().mapToInt(figure).sum();
  }

  void nodeChanged(NodeEvent event) {
    if (!pools.containsKey(event.node().group().name())) {
      ofOthers.add(event.node().fullCapacity(), event.changeInPresentNodes());
    }
  }

  /** Returns what the cluster holds once every resize has ended. */
  double capacity(int type) {
    double capacity = (double) ofOthers.get(type);
    for (NodePool pool : all()) {
      capacity += (double) pool.size() * (double) pool.anyNode().fullCapacity().get(type);
    }
    return capacity;
  }

  /** Returns how many more nodes of a pool's size cover a need. It is negative if fewer would. */
  long nodesLacking(NodePool pool, int type, double need) {
    long size = pool.anyNode().fullCapacity().get(type);
    return size == 0
        ? Integer.MIN_VALUE
        : (long) Math.ceil((need - capacity(type)) / (double) size - SLACK);
  }
}
