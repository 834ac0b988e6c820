package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.input.Units;
import headroom.engine.scaling.DataprocPolicy;
import headroom.models.control.DataprocSteps.Workers;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Dataproc's autoscaler: at the end of each cooldown, it resizes by the means over it. */
final class DataprocScaler implements Autoscaler {
  private final DataprocPolicy policy;
  private final PolicyPools pools;
  private final Cluster cluster;
  private final Timers.Timer evaluation;

  /** By resource type: memory, and vcores if they count. */
  private final List<MeanLoad> means;

  /** The pool whose nodes are the measure of a worker: the last that can be resized. */
  private final NodePool measure;

  private long seenVersion = -1;

  DataprocScaler(
      DataprocPolicy policy,
      boolean countsVcores,
      PolicyPools pools,
      Cluster cluster,
      Timers timers) {
    this.policy = policy;
    this.pools = pools;
    this.cluster = cluster;
    means = countsVcores ? List.of(new MeanLoad(), new MeanLoad()) : List.of(new MeanLoad());
    measure =
        pools.all().stream()
            .reduce(
                (primary, secondary) ->
                    pools.bounds(secondary).most() > pools.bounds(secondary).least()
                        ? secondary
                        : primary)
            .orElseThrow();
    evaluation = timers.newTimer(this::evaluate);
    evaluation.set(policy.cooldownMs());
    pools.all().forEach(pool -> pool.onResized(this::coolDownIfResized));
  }

  @Override
  public void endMillisecond() {
    if (cluster.version() != seenVersion) {
      seenVersion = cluster.version();
      for (int type = 0; type < means.size(); type++) {
        means.get(type).set(YarnLoad.of(cluster.topology(), type), cluster.nowMs());
      }
    }
  }

  @Override
  public boolean wouldGrow(NodePool pool) {
    return pool.size() < pools.bounds(pool).most()
        && change(type -> YarnLoad.of(cluster.topology(), type)) > 0;
  }

  @Override
  public String delay() {
    String cooldown =
        "Dataproc resizes only at the end of a cooldown of "
            + Units.formatMs(policy.cooldownMs())
            + ", which begins when the last resize has ended.";
    int draining = pools.sum(NodePool::draining);
    return draining == 0
        ? cooldown
        : cooldown
            + " It adds no node while others drain, as %s did, for up to %s."
                .formatted(draining, Units.formatMs(policy.drainTimeoutMs()));
  }

  @Override
  public long longestDelayMs() {
    return policy.drainTimeoutMs() + 2 * policy.cooldownMs();
  }

  private void evaluate() {
    long change = change(type -> means.get(type).mean(cluster.nowMs()));
    if (!isResizing()) {
      resize(change);
    } else if (policy.image().cancelsDrains() && change >= pools.sum(NodePool::draining)) {
      pools.all().forEach(pool -> pool.grow(pool.draining()));
    }
    // Evaluation goes on during a resize, whose end starts the cooldown anew.
    coolDown();
  }

  private long change(IntFunction<YarnLoad> loadOfType) {
    long lacking = -size().total();
    for (int type = 0; type < means.size(); type++) {
      double need = loadOfType.apply(type).need(cluster.pendingContainers() > 0);
      lacking = Math.max(lacking, pools.nodesLacking(measure, type, need));
    }
    return DataprocSteps.change(policy, lacking, size().total());
  }

  private void resize(long change) {
    Workers target =
        DataprocSteps.split(
            policy,
            size(),
            change,
            workers(pool -> pools.bounds(pool).least()),
            workers(pool -> pools.bounds(pool).most()));
    for (NodePool pool : pools.all()) {
      int more = (pools.position(pool) == 0 ? target.primary() : target.secondary()) - pool.size();
      if (more > 0) {
        pool.grow(more);
      } else if (more < 0) {
        pool.shrink(-more, NodePool.Removal.draining(policy.drainTimeoutMs()));
      }
    }
  }

  private boolean isResizing() {
    return pools.all().stream().anyMatch(NodePool::isResizing);
  }

  private void coolDownIfResized() {
    if (!isResizing()) {
      coolDown();
    }
  }

  private void coolDown() {
    means.forEach(mean -> mean.restart(cluster.nowMs()));
    evaluation.set(cluster.nowMs() + policy.cooldownMs());
  }

  private Workers size() {
    return workers(NodePool::size);
  }

  private Workers workers(Function<NodePool, Integer> figure) {
    return new Workers(pools.at(0).map(figure).orElse(0), pools.at(1).map(figure).orElse(0));
  }
}
