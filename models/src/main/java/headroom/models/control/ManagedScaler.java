package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.NodeVisitors;
import headroom.engine.conf.SparkContainers;
import headroom.engine.events.Timers;
import headroom.engine.input.Units;
import headroom.engine.resources.Resources;
import headroom.engine.scaling.ManagedLimits;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * A stand-in for EMR's managed scaling, whose algorithm Amazon does not publish. It estimates the
 * need as Dataproc does, grows on its last value, and shrinks on its recent peak.
 */
final class ManagedScaler implements Autoscaler {
  static final long INTERVAL_MS = 10_000;
  static final long PEAK_MS = 300_000;

  private record Need(double memoryMb, double vcores) {
    Need max(Need other) {
      return new Need(Math.max(memoryMb, other.memoryMb), Math.max(vcores, other.vcores));
    }
  }

  private final ManagedLimits limits;
  private final long drainTimeoutMs;
  private final PolicyPools pools;
  private final Cluster cluster;
  private final NodeVisitors visitors;
  private final Timers.Timer evaluation;

  /** Core, then on-demand task nodes, then spot task nodes. They leave in the opposite order. */
  private final List<NodePool> inOrderOfGrowth;

  private final boolean hasSpotTasks;
  private final Deque<Need> recent = new ArrayDeque<>();

  ManagedScaler(
      ManagedLimits limits,
      long drainTimeoutMs,
      PolicyPools pools,
      Cluster cluster,
      Timers timers) {
    this.limits = limits;
    this.drainTimeoutMs = drainTimeoutMs;
    this.pools = pools;
    this.cluster = cluster;
    visitors = cluster.visitors();
    inOrderOfGrowth = pools.all().stream().sorted(Comparator.comparing(this::isSpotTask)).toList();
    hasSpotTasks = pools.all().stream().anyMatch(this::isSpotTask);
    evaluation = timers.newTimer(this::evaluate);
    evaluation.set(INTERVAL_MS);
  }

  @Override
  public boolean wouldGrow(NodePool pool) {
    return room(pool) > 0 && lacking(pool, need()) > 0;
  }

  @Override
  public String delay() {
    return "The stand-in for EMR's managed scaling looks at the cluster every "
        + Units.formatMs(INTERVAL_MS)
        + ".";
  }

  @Override
  public long longestDelayMs() {
    return INTERVAL_MS;
  }

  private void evaluate() {
    Need need = need();
    recent.add(need);
    for (NodePool pool : inOrderOfGrowth) {
      long more = Math.min(room(pool), lacking(pool, need));
      if (more > 0) {
        pool.grow((int) more);
      }
    }
    if (recent.size() * INTERVAL_MS >= PEAK_MS) {
      shrinkTo(recent.stream().reduce(need, Need::max));
      recent.remove();
    }
    evaluation.set(cluster.nowMs() + INTERVAL_MS);
  }

  private void shrinkTo(Need peak) {
    for (int i = inOrderOfGrowth.size() - 1; i >= 0; i--) {
      NodePool pool = inOrderOfGrowth.get(i);
      int least = pools.bounds(pool).least();
      int aboveLimit = (units(each -> true) - limits.least()) / unitsPerNode(pool);
      long fewer = Math.min(-lacking(pool, peak), Math.min(pool.size() - least, aboveLimit));
      if (fewer > 0) {
        BitSet spared = visitors.numbersOf(app -> SparkContainers.hasExecutors(app.spec()));
        pool.shrink(
            (int) fewer,
            new NodePool.Removal(drainTimeoutMs, true, node -> spared.get(node.number())));
      }
      if (pool.size() > least) {
        return;
      }
    }
  }

  private Need need() {
    boolean anyPending = cluster.pendingContainers() > 0;
    return new Need(
        YarnLoad.of(cluster.topology(), Resources.MEMORY).need(anyPending),
        YarnLoad.of(cluster.topology(), Resources.VCORES).need(anyPending));
  }

  private long lacking(NodePool pool, Need need) {
    return Math.max(
        pools.nodesLacking(pool, Resources.MEMORY, need.memoryMb),
        pools.nodesLacking(pool, Resources.VCORES, need.vcores));
  }

  /** Returns how many more nodes the limits allow a pool. */
  private int room(NodePool pool) {
    int units = limits.most() - units(each -> true);
    if (hasSpotTasks && pool.group.spot() == null) {
      units = Math.min(units, limits.mostOnDemand() - units(each -> each.group.spot() == null));
    }
    return Math.min(units / unitsPerNode(pool), pools.bounds(pool).most() - pool.size());
  }

  private boolean isSpotTask(NodePool pool) {
    return pools.position(pool) > 0 && pool.group.spot() != null;
  }

  private int units(Predicate<NodePool> counted) {
    return pools.sum(pool -> counted.test(pool) ? pool.size() * unitsPerNode(pool) : 0);
  }

  private int unitsPerNode(NodePool pool) {
    return limits.unitsPerNode().get(pools.position(pool));
  }
}
