package headroom.models.yarn;

import headroom.engine.QueueView;
import headroom.engine.Scheduler;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.events.EventQueue;
import headroom.engine.events.Heartbeats;
import headroom.engine.events.Timers;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.work.TaskRunner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drives a YARN scheduler: masters heartbeat, then nodes, then the periodic work is done. */
final class ResourceManager implements Scheduler {
  private static final int USUAL_LONGEST_INTERVAL_MS = 3000;

  final Cluster cluster;
  final YarnScheduler scheduler;
  final TaskRunner tasks;
  final YarnSettings settings;
  final boolean everyHeartbeat;
  final Heartbeats nodeHeartbeats;
  final MasterHeartbeats masterHeartbeats;
  final Warnings warnings;
  final EventQueue<HeartbeatSchedule.QueuedHeartbeat> dueMasters =
      new EventQueue<>(USUAL_LONGEST_INTERVAL_MS);
  final Timers timers = new Timers();

  /** The masters whose containers the scheduler has just ended, and just allocated. */
  final Deque<ApplicationMaster> toRestart = new ArrayDeque<>();

  final Deque<ApplicationMaster> toLaunch = new ArrayDeque<>();

  /** Null if no node of the scenario can drain. */
  private final @Nullable DrainingNodes draining;

  private final Node[] nodes;

  private final IdealRuntimes idealRuntimes;
  private boolean nodesChanged;
  private long sweptVersion;

  ResourceManager(YarnContext context, YarnScheduler scheduler, TaskRunner tasks) {
    this.scheduler = scheduler;
    this.tasks = tasks;
    cluster = context.cluster();
    settings = context.settings();

    everyHeartbeat = context.input().everyHeartbeat();
    warnings = context.input().warnings();
    idealRuntimes = new IdealRuntimes(context);
    nodeHeartbeats = context.heartbeats();
    masterHeartbeats = context.masterHeartbeats();
    nodes = context.topology().nodes().toArray(Node[]::new);
    draining =
        context.input().scenario().hasChangingNodes()
            ? new DrainingNodes(
                cluster,
                nodeHeartbeats,
                timers,
                scheduler.resizesAtEveryHeartbeat() && !settings.continuous())
            : null;
  }

  @Override
  public void beginMillisecond() {
    nodeHeartbeats.advanceTo(cluster.nowMs());
    masterHeartbeats.lastNumber = 0;
    nodesChanged = false;
  }

  @Override
  public void nodeLeft(Node node) {
    nodeHeartbeats.leave(node.number());
    if (draining != null) {
      draining.remove(node);
    }
    cluster.liveAppsInOrder().forEach(app -> ApplicationMaster.of(app).nodeLeft(node));
    scheduler.removeNode(node);
    restartAndLaunch();
    nodesChanged = true;
  }

  @Override
  public void nodeJoined(Node node) {
    nodeHeartbeats.join(node.number());
    scheduler.addNode(node);
    restartAndLaunch();
    nodesChanged = true;
  }

  @Override
  public void nodeDraining(Node node) {
    Objects.requireNonNull(draining).add(node);
    scheduler.drainChanged(node);
  }

  @Override
  public void nodeReturned(Node node, boolean hadShrunk) {
    Objects.requireNonNull(draining).remove(node);
    scheduler.drainChanged(node);
    scheduler.resizeNode(node, hadShrunk);
    nodeHeartbeats.deliverNext(node.number());
    restartAndLaunch();
  }

  /** A container has ended, and is off its node. */
  void released(Container container) {
    scheduler.released(container);
    if (draining != null && container.node().isDraining()) {
      draining.requireHeartbeat(container.node());
    }
  }

  void appEnding(App app) {
    if (draining != null) {
      draining.appEnding(app);
    }
  }

  @Override
  public void submit(App app) {
    var master = new ApplicationMaster(this, app);
    app.attach(master);
    try {
      master.admitted(scheduler.admit(master));
    } catch (Refusal refusal) {
      cluster.reject(
          app, scheduler.intendedQueue(app.spec()), String.valueOf(refusal.getMessage()));
    }
  }

  @Override
  public void actForApplications() {
    scheduler.beforeHeartbeats();
    heartbeatMasters();
  }

  @Override
  public void act() {
    planRefresh();
    for (int node = nodeHeartbeats.poll(); node >= 0; node = nodeHeartbeats.poll()) {
      heartbeat(node);
      planRefresh();
    }
    scheduler.periodic(nodesChanged);
    restartAndLaunch();
    if (settings.continuous() && cluster.version() != sweptVersion) {
      sweep();
    }
  }

  private void planRefresh() {
    if (draining != null && draining.isRefreshDue()) {
      nodeHeartbeats.deliverNextOfDraining();
    }
  }

  /**
   * Stands in for asynchronous scheduling: offers the nodes in turn until none of them allocates.
   */
  private void sweep() {
    nodeHeartbeats.extendSweep();
    for (int node = nodeHeartbeats.pollSweep(); node >= 0; node = nodeHeartbeats.pollSweep()) {
      long allocatedBefore = cluster.allocations().count();
      heartbeat(node);
      if (cluster.allocations().count() != allocatedBefore) {
        nodeHeartbeats.extendSweep();
      }
    }
    sweptVersion = cluster.version();
  }

  private void heartbeat(int node) {
    if (draining != null && nodes[node].isDraining()) {
      heartbeatDraining(nodes[node], draining);
    } else {
      scheduler.heartbeat(nodes[node]);
    }
    restartAndLaunch();
  }

  /**
   * Hadoop sets the node's size to what it held when the heartbeat began, but only once the
   * scheduler has been offered the node. Mirrors {@code AbstractYarnScheduler.nodeUpdate}.
   */
  private void heartbeatDraining(Node node, DrainingNodes drains) {
    if (drains.mayLeave(node)) {
      cluster.change(node, NodeChange.DRAINED);
      nodeLeft(node);
      return;
    }
    Resources held = node.allocated();
    scheduler.heartbeat(node);
    if (!held.equals(node.capacity())) {
      cluster.resize(node, held);
      scheduler.resizeNode(node, true);
    } else if (drains.isRefreshDue()) {
      scheduler.resizeNode(node, false);
      drains.refreshed();
    }
    if (!node.free().isZero()) {
      drains.requireHeartbeat(node);
    }
  }

  private void heartbeatMasters() {
    long nowMs = cluster.nowMs();
    timers.fireDue(nowMs);
    for (var due = dueMasters.poll(nowMs); due != null; due = dueMasters.poll(nowMs)) {
      masterHeartbeats.lastNumber = due.master.app().number();
      due.master.heartbeat();
    }
    masterHeartbeats.lastNumber = Integer.MAX_VALUE;
  }

  /** Masters call the scheduler when they start, so they wait until it has returned. */
  private void restartAndLaunch() {
    while (!toRestart.isEmpty()) {
      toRestart.remove().restart();
    }
    while (!toLaunch.isEmpty()) {
      toLaunch.remove().launch();
    }
  }

  @Override
  public long nextActionMs() {
    planRefresh();
    long heartbeatMs = Math.min(nodeHeartbeats.nextMs(), dueMasters.nextMs());
    return Math.min(heartbeatMs, Math.min(timers.nextMs(), scheduler.nextPeriodicMs()));
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return scheduler.intendedQueue(app);
  }

  @Override
  public long idealRuntimeMs(AppSpec app) {
    return idealRuntimes.of(app);
  }

  @Override
  public List<? extends QueueView> leafQueues() {
    return scheduler.leafQueues();
  }

  @Override
  public List<? extends QueueView> createExampleQueues() {
    return scheduler.createExampleQueues();
  }

  @Override
  public boolean considers(int type) {
    return scheduler.considers(type);
  }

  @Override
  public WaitExplainer explainer() {
    return new ValidRemedies(scheduler.explainer(), settings.validSettings());
  }
}
