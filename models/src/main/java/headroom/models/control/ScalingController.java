package headroom.models.control;

import headroom.engine.ClusterControl;
import headroom.engine.Controller;
import headroom.engine.RunInput;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.results.NodeEvent;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.ScalingPolicy;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import headroom.engine.waits.WaitExplainer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Runs the scenario's autoscaling policies, and takes back and replaces its spot nodes. */
public final class ScalingController implements Controller {
  /** Its name comes after that of {@link ScheduledNodeChanges}, which brings the first nodes. */
  public static final class Factory implements Controller.Factory {
    @Override
    public String name() {
      return "scaling";
    }

    @Override
    public Controller create(RunInput input, Cluster cluster, ClusterControl control) {
      if (input.scenario().hasChangingNodes()) {
        new ScalingAssumptions(input.scenario(), input.warnings()).addAll();
        input
            .scenario()
            .autoscaling()
            .forEach(entry -> new PolicyNotes(entry, input.warnings()).addAll());
      }
      return new ScalingController(input.scenario(), cluster, control);
    }
  }

  private final Scenario scenario;
  private final Cluster cluster;

  /**
   * Those of nodes are made first, so that a policy sees the nodes that join in its millisecond.
   */
  private final Timers timers = new Timers();

  private final Map<String, NodePool> pools = new LinkedHashMap<>();
  private final Map<NodePool, SpotLosses> losses = new HashMap<>();
  private final List<ScalingExplainer.Scaled> policies = new ArrayList<>();

  /** The most nodes since anything else made progress, and the progress that they were noted as. */
  private int mostNodes;

  private long notedProgressMs = -1;

  private ScalingController(Scenario scenario, Cluster cluster, ClusterControl control) {
    this.scenario = scenario;
    this.cluster = cluster;
    if (!scenario.hasChangingNodes()) {
      return;
    }
    cluster.topology().nodes().stream()
        .collect(
            Collectors.groupingBy(
                node -> node.group().name(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(nodes -> addPool(nodes, control));
    for (Autoscaling entry : scenario.autoscaling()) {
      var own = new PolicyPools(entry, pools, cluster.topology().types().count());
      if (!own.all().isEmpty()) {
        policies.add(new ScalingExplainer.Scaled(own, newScaler(own)));
      }
    }
  }

  private void addPool(List<Node> nodes, ClusterControl control) {
    NodeGroup group = nodes.get(0).group();
    SpotSpec spot = group.spot();
    if (spot == null && scenario.scalingOf(group.name()).isEmpty()) {
      return;
    }
    var pool =
        new NodePool(nodes, VendorDefaults.startupMs(scenario, group), cluster, control, timers);
    pools.put(group.name(), pool);
    if (spot != null) {
      var removal = NodePool.Removal.draining(Objects.requireNonNullElse(group.drainMs(), 0L));
      timers.newTimer(() -> pool.shrink(pool.size(), removal)).set(group.leaveMs());
      long noticeMs = VendorDefaults.noticeMs(scenario, group, spot);
      long seed = scenario.options().longValue("seed", 0);
      losses.put(pool, new SpotLosses(pool, spot, noticeMs, seed, cluster.clock(), timers));
    }
  }

  private Autoscaler newScaler(PolicyPools own) {
    ScalingPolicy policy = own.spec.policy();
    if (policy instanceof DataprocPolicy dataproc) {
      return new DataprocScaler(
          dataproc, VendorDefaults.countsVcores(dataproc, scenario), own, cluster, timers);
    }
    long drainTimeoutMs = VendorDefaults.drainTimeoutMs(scenario);
    return policy instanceof EmrRules rules
        ? new EmrRulesScaler(rules, drainTimeoutMs, own, cluster, timers)
        : new ManagedScaler((ManagedLimits) policy, drainTimeoutMs, own, cluster, timers);
  }

  @Override
  public long nextMs() {
    return timers.nextMs();
  }

  @Override
  public void act() {
    timers.fireDue(cluster.nowMs());
  }

  @Override
  public boolean reacts() {
    return !pools.isEmpty();
  }

  @Override
  public long longestReactionMs() {
    return policies.stream().mapToLong(each -> each.scaler().longestDelayMs()).max().orElse(0)
        + pools.values().stream()
            .mapToLong(pool -> Math.max(pool.startupMs, pool.replacementMs()))
            .max()
            .orElse(0);
  }

  @Override
  public void nodeChanged(NodeEvent event) {
    policies.forEach(each -> each.policy().nodeChanged(event));
    NodePool pool = pools.get(event.node().group().name());
    if (pool == null) {
      return;
    }
    pool.nodeChanged(event);
    SpotLosses spot = losses.get(pool);
    if (spot != null) {
      spot.nodeChanged(event);
    }
    if (event.change() == NodeChange.JOINED) {
      noteGrowth();
    }
  }

  /** Nodes come and go for ever, so only a cluster that is larger than before holds off a stall. */
  private void noteGrowth() {
    Clock clock = cluster.clock();
    int nodes = cluster.topology().presentNodes();
    if (nodes > mostNodes || clock.progressMs() != notedProgressMs) {
      mostNodes = nodes;
      clock.noteProgress(clock.nowMs());
      notedProgressMs = clock.progressMs();
    }
  }

  @Override
  public void endMillisecond() {
    for (int i = 0; i < policies.size(); i++) {
      policies.get(i).scaler().endMillisecond();
    }
  }

  @Override
  public WaitExplainer explaining(WaitExplainer scheduler) {
    Map<NodePool, ScalingExplainer.Scaled> scaled = new HashMap<>();
    policies.forEach(each -> each.policy().all().forEach(pool -> scaled.put(pool, each)));
    return new ScalingExplainer(scheduler, cluster, List.copyOf(pools.values()), scaled);
  }
}
