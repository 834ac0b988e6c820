package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.input.Units;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitBuilder;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitGroup;
import headroom.engine.waits.WaitReason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells apart the lack of room that new nodes are about to end, and that which a policy lets last.
 */
final class ScalingExplainer implements WaitExplainer {
  private static final WaitReason STARTING = new WaitReason(Cause.NODES_STARTING, "", "");
  private static final WaitReason COOLDOWN = new WaitReason(Cause.COOLDOWN, "", "");

  /** A pool that a policy resizes. */
  record Scaled(PolicyPools policy, Autoscaler scaler) {}

  private final WaitExplainer scheduler;
  private final Cluster cluster;
  private final List<NodePool> pools;
  private final Map<NodePool, Scaled> scaled;

  /** Many groups wait at once, so each answer is kept until the cluster changes. */
  private final Map<NodePool, Boolean> wouldGrow = new HashMap<>();

  private long answeredVersion;

  ScalingExplainer(
      WaitExplainer scheduler,
      Cluster cluster,
      List<NodePool> pools,
      Map<NodePool, Scaled> scaled) {
    this.scheduler = scheduler;
    this.cluster = cluster;
    this.pools = pools;
    this.scaled = scaled;
  }

  @Override
  public WaitReason reasonFor(WaitGroup group) {
    WaitReason reason = scheduler.reasonFor(group);
    if (reason.cause().isLackOfRoom()) {
      for (NodePool pool : pools) {
        if (pool.starting() > 0 && couldHold(pool, group, reason)) {
          return STARTING;
        }
      }
      for (NodePool pool : pools) {
        if (couldHold(pool, group, reason) && wouldGrow(pool)) {
          return COOLDOWN;
        }
      }
    }
    return reason;
  }

  @Override
  public Limit describe(WaitGroup group, WaitReason reason) {
    if (!reason.cause().isLackOfRoom()) {
      return scheduler.describe(group, reason);
    }
    WaitReason lack = scheduler.reasonFor(group);
    var limit = new LimitBuilder(scheduler.describe(group, lack));
    for (NodePool pool : pools) {
      if (couldHold(pool, group, lack)) {
        describe(pool, reason.cause(), limit);
      }
    }
    return limit.build();
  }

  private void describe(NodePool pool, Cause cause, LimitBuilder limit) {
    String name = pool.group.name();
    Scaled by = scaled.get(pool);
    if (cause == Cause.NODES_STARTING) {
      if (pool.starting() > 0) {
        limit.say(
            "Group %s had %s on order, and a node takes %s to start."
                .formatted(
                    name,
                    pool.starting(),
                    Units.formatMs(pool.isResizing() ? pool.startupMs : pool.replacementMs())));
      }
      return;
    }
    if (by == null) {
      return;
    }
    ScaledGroup bounds = by.policy.bounds(pool);
    if (cause == Cause.COOLDOWN) {
      if (wouldGrow(pool)) {
        limit.say(
            "The policy would have added to the %s nodes of group %s. %s"
                .formatted(pool.size(), name, by.scaler.delay()));
      }
    } else if (pool.size() < bounds.most()) {
      limit.say(
          "Group %s had %s of at most %s nodes, but its policy asked for no more."
              .formatted(name, pool.size(), bounds.most()));
    } else if (bounds.most() > bounds.least()) {
      limit.say("Group %s was at its policy's maximum of %s nodes.".formatted(name, bounds.most()));
      by.policy.spec.values().stream()
          .filter(value -> value.key().equals(bounds.mostKey()))
          .forEach(
              value ->
                  limit.suggest(
                      value.key(),
                      Long.toString(Math.round(Math.min(2 * value.value(), value.most())))));
    }
  }

  private boolean wouldGrow(NodePool pool) {
    if (answeredVersion != cluster.version()) {
      answeredVersion = cluster.version();
      wouldGrow.clear();
    }
    Scaled by = scaled.get(pool);
    return by != null && wouldGrow.computeIfAbsent(pool, by.scaler::wouldGrow);
  }

  private boolean couldHold(NodePool pool, WaitGroup group, WaitReason lack) {
    Node node = pool.anyNode();
    Request request = group.request();
    int shortType =
        Math.max(Resources.MEMORY, cluster.topology().types().names().indexOf(lack.resource()));
    return (node.partition() == request.partition()
            || (!node.partition().exclusive() && request.partition().number() == 0))
        && request.size().memoryMb() <= node.fullCapacity().memoryMb()
        && request.size().get(shortType) <= node.fullCapacity().get(shortType);
  }
}
