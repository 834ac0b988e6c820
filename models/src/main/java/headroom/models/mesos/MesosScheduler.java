package headroom.models.mesos;

import headroom.engine.QueueView;
import headroom.engine.Scheduler;
import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.engine.waits.WaitExplainer;
import headroom.models.mesos.allocator.AllocatorClient;
import headroom.models.mesos.allocator.MesosAllocator;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkConfigs;
import headroom.models.mesos.config.MesosConfig;
import headroom.models.mesos.config.RoleNames;
import headroom.models.mesos.explain.MesosExplainer;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.MesosContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Drives the allocator and the frameworks. Within a millisecond, frameworks first react to what has
 * ended; then come submissions, dynamic allocation, one round, and the answers to its offers.
 */
final class MesosScheduler implements Scheduler {
  private final MesosContext context;
  private final Cluster cluster;
  private final MesosAllocator allocator;
  private final FrameworkConfigs configs;
  private final RoleQueues queues;
  private final List<RoleView> views;
  private final MesosExplainer explainer;
  private final OfferLog offerLog;
  private final DrainingAgents draining;

  MesosScheduler(MesosContext context, MesosConfig config, RoleQueues queues, ResultSink sink) {
    this.context = context;
    this.queues = queues;
    cluster = context.cluster();
    allocator = context.allocator();
    configs = config.frameworks();
    views = queues.views();
    draining = new DrainingAgents(cluster);
    explainer = new MesosExplainer(context, config);
    offerLog = new OfferLog(context, sink, config.logsOffers());
  }

  @Override
  public void nodeLeft(Node node) {
    cluster.liveAppsInOrder().forEach(app -> Framework.of(app).nodeLeft(node));
    // Newest first, so that an executor comes after the tasks that it runs.
    List<Container> containers = new ArrayList<>(cluster.containersOn(node));
    Collections.reverse(containers);
    containers.forEach(container -> Framework.of(container.app()).containerLost(container));
    allocator.leave(context.agent(node));
    draining.remove(node);
  }

  @Override
  public void nodeJoined(Node node) {
    allocator.join(context.agent(node));
  }

  @Override
  public void nodeDraining(Node node) {
    allocator.setActive(context.agent(node), false);
    draining.add(node);
  }

  @Override
  public void nodeReturned(Node node, boolean hadShrunk) {
    allocator.setActive(context.agent(node), true);
    draining.remove(node);
  }

  @Override
  public void submit(App app) {
    context.updates().fireDue(cluster.nowMs());
    Role role = queues.roleOf(app.spec());
    cluster.admit(app, RoleNames.toQueue(role.path()));
    cluster.setRunning(app, true);
    Framework.register(context, app, role, configs.of(app.spec()));
  }

  @Override
  public void actForApplications() {
    context.updates().fireDue(cluster.nowMs());
    context.appTimers().fireDue(cluster.nowMs());
  }

  @Override
  public void act() {
    long nowMs = cluster.nowMs();
    actForApplications(); // For the frameworks that have registered since.
    for (List<Node> drained = draining.findDrained();
        !drained.isEmpty();
        drained = draining.findDrained()) {
      for (Node node : drained) {
        cluster.change(node, NodeChange.DRAINED);
        nodeLeft(node);
      }
      actForApplications();
    }
    List<AllocatorClient> receivers = allocator.allocate(nowMs);
    if (!receivers.isEmpty()) {
      for (AllocatorClient client : receivers) {
        Objects.requireNonNull(context.frameworks().get(client)).answer(client.offers());
      }
      offerLog.add(allocator.offers());
      allocator.closeOffers();
      cluster.schedulerStateChanged();
    }
    explainer.checkExpiry();
  }

  @Override
  public long nextActionMs() {
    long timerMs = Math.min(context.updates().nextMs(), context.appTimers().nextMs());
    timerMs = Math.min(timerMs, draining.nextDeadlineMs());
    return Math.min(
        Math.min(timerMs, explainer.expiryMs()), allocator.nextRoundMs(cluster.nowMs()));
  }

  @Override
  public List<? extends QueueView> leafQueues() {
    return views;
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return RoleNames.toQueue(RoleNames.ofQueue(app.queue(), app.location()));
  }

  @Override
  public boolean considers(int type) {
    return true;
  }

  /** Frameworks answer in no time, so only the longest chain of stages counts. */
  @Override
  public long idealRuntimeMs(AppSpec app) {
    return CriticalPath.lengthMs(app.stages());
  }

  /** An application that finishes without a task has waited for nothing. */
  @Override
  public long waitEndMs(App app) {

    long firstTaskMs = Framework.of(app).stages().firstTaskMs();
    return firstTaskMs == Container.NOT_YET && app.state() == AppState.FINISHED
        ? app.startMs()
        : firstTaskMs;
  }

  @Override
  public long stallAfterMs() {
    return Scheduler.super.stallAfterMs()
        + allocator.settings().intervalMs()
        + offerLog.longestRefusalMs();
  }

  @Override
  public void sampling() {
    allocator.quotas().update();
    offerLog.flushCounts();
  }

  @Override
  public WaitExplainer explainer() {
    return explainer;
  }
}
