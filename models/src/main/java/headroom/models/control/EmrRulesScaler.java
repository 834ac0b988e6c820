package headroom.models.control;

import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.Scenario;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** EMR's custom automatic scaling: tests each group's rules whenever the metrics are published. */
final class EmrRulesScaler implements Autoscaler {
  /** One instance group, which has a cooldown of its own. */
  private final class GroupRules {
    final NodePool pool;
    final ScaledGroup bounds;
    final List<EmrRules.Rule> rules;
    final List<CloudWatchAlarm> alarms;
    long cooldownMs;
    long cooldownEndMs;

    GroupRules(NodePool pool, ScaledGroup bounds, List<EmrRules.Rule> rules) {
      this.pool = pool;
      this.bounds = bounds;
      this.rules = rules;
      alarms = rules.stream().map(rule -> new CloudWatchAlarm(rule.alarm())).toList();
      pool.onResized(this::coolDown);
    }

    void takeDataPoints() {
      for (int i = 0; i < rules.size(); i++) {
        alarms.get(i).add(EmrMetrics.value(rules.get(i).alarm().metric(), cluster));
      }
    }

    void testRules() {
      if (!pool.isResizing() && cluster.nowMs() >= cooldownEndMs) {
        IntStream.range(0, rules.size())
            .filter(i -> alarms.get(i).isRaised())
            .mapToObj(rules::get)
            .max(Comparator.comparingInt(this::sizeAfter))
            .filter(rule -> sizeAfter(rule) != pool.size())
            .ifPresent(this::apply);
      }
    }

    int sizeAfter(EmrRules.Rule rule) {
      return (int) Math.max(bounds.least(), Math.min(bounds.most(), adjusted(rule, pool.size())));
    }

    private void apply(EmrRules.Rule rule) {
      int more = sizeAfter(rule) - pool.size();
      cooldownMs = rule.cooldownMs();
      coolDown();
      if (more > 0) {
        pool.grow(more);
      } else {
        pool.shrink(-more, removal);
      }
    }

    private void coolDown() {
      cooldownEndMs = cluster.nowMs() + cooldownMs;
    }
  }

  private final Cluster cluster;
  private final NodePool.Removal removal;
  private final Map<NodePool, GroupRules> groups = new LinkedHashMap<>();
  private final Timers.Timer publication;

  EmrRulesScaler(
      EmrRules policy, long drainTimeoutMs, PolicyPools pools, Cluster cluster, Timers timers) {
    this.cluster = cluster;
    removal = new NodePool.Removal(drainTimeoutMs, true, node -> false);
    for (NodePool pool : pools.all()) {
      groups.put(
          pool,
          new GroupRules(pool, pools.bounds(pool), policy.byGroup().get(pools.position(pool))));
    }
    publication = timers.newTimer(this::publish);
    publication.set(EmrRules.METRIC_INTERVAL_MS);
  }

  /** Returns the size that a rule asks for. A percentage is cut toward zero, but moves one node. */
  static long adjusted(EmrRules.Rule rule, int size) {
    long amount = rule.amount();
    return switch (rule.adjustment()) {
      case CHANGE_IN_CAPACITY -> size + amount;
      case PERCENT_CHANGE_IN_CAPACITY ->
          size + Long.signum(amount) * Math.max(1, Math.abs(size * amount / 100));
      case EXACT_CAPACITY -> amount;
    };
  }

  @Override
  public boolean wouldGrow(NodePool pool) {
    GroupRules group = Objects.requireNonNull(groups.get(pool));
    return group.rules.stream()
        .anyMatch(
            rule ->
                group.sizeAfter(rule) > pool.size()
                    && CloudWatchAlarm.isRaisedBy(
                        rule.alarm(), EmrMetrics.value(rule.alarm().metric(), cluster)));
  }

  @Override
  public String delay() {
    return "EMR tests its rules every 5 min. A rule must have held for its EvaluationPeriods, and the last resize and the CoolDown after it must have ended.";
  }

  @Override
  public long longestDelayMs() {
    long drainMs = removal.drainTimeoutMs() == Scenario.NEVER ? 0 : removal.drainTimeoutMs();
    return drainMs
        + EmrRules.METRIC_INTERVAL_MS
        + groups.values().stream()
            .flatMap(group -> group.rules.stream())
            .mapToLong(rule -> rule.cooldownMs() + CloudWatchAlarm.lengthMs(rule.alarm()))
            .max()
            .orElse(0);
  }

  private void publish() {
    groups.values().forEach(GroupRules::takeDataPoints);
    groups.values().forEach(GroupRules::testRules);
    publication.set(cluster.nowMs() + EmrRules.METRIC_INTERVAL_MS);
  }
}
