package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.input.Units;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.engine.scaling.PolicyValue;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitBuilder;
import headroom.engine.waits.Source;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitGroup;
import headroom.engine.waits.WaitReason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Tells apart the lack of room that new nodes are about to end, and that which a policy lets last.
 */
final class ScalingExplainer implements WaitExplainer {
  private static final WaitReason STARTING = new WaitReason(Cause.NODES_STARTING, "", "");
  private static final WaitReason COOLDOWN = new WaitReason(Cause.COOLDOWN, "", "");

  /** The values of policies that make them wait. */
  private static final List<String> DELAYS =
      List.of(".cooldownPeriod", ".CoolDown", ".EvaluationPeriods");

  /** A policy, and the algorithm that follows it. */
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
        if (isAwaited(pool) && couldHold(pool, group, reason)) {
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
    Limit ofScheduler = scheduler.describe(group, lack);
    List<NodePool> useful = pools.stream().filter(pool -> couldHold(pool, group, lack)).toList();
    if (reason.cause() == lack.cause()) {
      var limit = new LimitBuilder(ofScheduler);
      useful.forEach(pool -> describeBound(pool, limit));
      return limit.build();
    }
    // The scheduler's settings would only decide who waits, so they are left out.
    var limit = new LimitBuilder().about(ofScheduler.scope());
    ofScheduler.operands().forEach(limit::operand);
    for (NodePool pool : useful) {
      if (reason.cause() == Cause.NODES_STARTING && isAwaited(pool)) {
        describeStart(pool, limit);
      } else if (reason.cause() == Cause.COOLDOWN && wouldGrow(pool)) {
        describeCooldown(pool, limit);
      }
    }
    return limit.say(ofScheduler.arithmetic()).build();
  }

  private void describeStart(NodePool pool, LimitBuilder limit) {
    long startupMs = pool.isResizing() ? pool.startupMs : pool.replacementMs();
    limit
        .operand("startup_ms", (double) startupMs)
        .say(
            "Group %s had %s on order%s, and a node takes %s to start."
                .formatted(
                    pool.group.name(),
                    nodes(pool.starting()),
                    pool.isResizing() ? "" : " in place of lost spot nodes",
                    Units.formatMs(startupMs)));
  }

  private void describeCooldown(NodePool pool, LimitBuilder limit) {
    Scaled by = Objects.requireNonNull(scaled.get(pool));
    limit.say(
        "Group %s had %s, and the load called for more. %s"
            .formatted(pool.group.name(), nodes(pool.size()), by.scaler.delay()));
    for (PolicyValue value : by.policy.spec.values()) {
      if (value.value() > value.least() && DELAYS.stream().anyMatch(value.key()::endsWith)) {
        limit
            .cite(new Source(value.key(), text(value.value()), by.policy.spec.location()))
            .suggest(value.key(), text(value.least()));
      }
    }
  }

  private void describeBound(NodePool pool, LimitBuilder limit) {
    Scaled by = scaled.get(pool);
    if (by == null) {
      return;
    }
    ScaledGroup bounds = by.policy.bounds(pool);
    if (pool.size() < bounds.most()) {
      limit.say(
          "Group %s had %s of at most %s, but its policy asked for no more."
              .formatted(bounds.name(), pool.size(), nodes(bounds.most())));
    } else if (bounds.most() > bounds.least()) {
      limit.say(
          "Group %s was at its policy's maximum of %s."
              .formatted(bounds.name(), nodes(bounds.most())));
      by.policy.spec.values().stream()
          .filter(value -> value.key().equals(bounds.mostKey()))
          .forEach(
              value -> limit.suggest(value.key(), text(Math.min(2 * value.value(), value.most()))));
    }
  }

  private static String nodes(int count) {
    return Units.formatNumber(count) + (count == 1 ? " node" : " nodes");
  }

  private static String text(double whole) {
    return Long.toString(Math.round(whole));
  }

  /**
   * A large spot group is always replacing a few nodes, which does not explain a long backlog. So
   * replacements count only if they would hold half of what is pending, or if no node is left.
   */
  private static boolean isAwaited(NodePool pool) {
    Node node = pool.anyNode();
    return pool.starting() > 0
        && (pool.isResizing()
            || node.partition().nodes() == 0
            || 2L * pool.starting() * node.fullCapacity().memoryMb()
                >= node.partition().pending().memoryMb());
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
