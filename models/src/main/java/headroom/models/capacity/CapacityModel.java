package headroom.models.capacity;

import headroom.engine.cluster.Container;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.spec.AppSpec;
import headroom.engine.waits.WaitExplainer;
import headroom.models.capacity.allocation.CapacityAllocator;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueTree;
import headroom.models.capacity.explain.CapacityExplainer;
import headroom.models.capacity.placement.CapacityPlacement;
import headroom.models.capacity.placement.PlacedApp;
import headroom.models.capacity.plan.PlanFollower;
import headroom.models.capacity.preemption.PreemptionMonitor;
import headroom.models.capacity.queues.CapacityApp;
import headroom.models.capacity.queues.CapacityContext;
import headroom.models.capacity.queues.CapacityLeaf;
import headroom.models.capacity.queues.CapacityQueues;
import headroom.models.capacity.queues.CapacityRequests;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.NodeReservation;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.YarnApp;
import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnScheduler;
import java.util.List;

/** The Capacity Scheduler: takes the ResourceManager's events and hands each to its part. */
final class CapacityModel implements YarnScheduler {
  private final CapacityContext context;
  private final CapacityQueues queues;
  private final CapacityPlacement placement;

  private final CapacityAllocator allocator;
  private final CapacityExplainer explainer;
  private final PreemptionMonitor preemption;
  private final PlanFollower plans;

  CapacityModel(YarnContext yarn) {
    var tree = new QueueTree(yarn.input(), yarn.topology());
    context = new CapacityContext(yarn, tree.settings);
    queues = new CapacityQueues(context, tree);
    placement =
        new CapacityPlacement(
            tree, yarn.properties(), yarn.input().scenario().options(), yarn.input().warnings());
    allocator = new CapacityAllocator(context, queues.root);
    explainer = new CapacityExplainer(queues);
    preemption = new PreemptionMonitor(yarn, queues);
    plans = new PlanFollower(yarn, queues);
  }

  @Override
  public void addNode(Node node) {
    preemption.nodeAdded(node);
    clusterChanged();
  }

  @Override
  public void removeNode(Node node) {
    ApplicationMaster.loseContainersOn(node, context.cluster);
    NodeReservation reservation = context.accounting.reservationOn(node);
    if (reservation != null) {
      context.accounting.cancel(reservation);
    }
    preemption.nodeRemoved(node);
    clusterChanged();
  }

  @Override
  public void drainChanged(Node node) {
    NodeReservation reservation = context.accounting.reservationOn(node);
    if (reservation != null) {
      reservation.ask().recountDraining(node);
    }
  }

  @Override
  public boolean resizesAtEveryHeartbeat() {
    return !context.settings.follows(ReleaseRule.DRAINING_NODE_RESIZED_ON_CHANGE);
  }

  @Override
  public void resizeNode(Node node, boolean changed) {
    NodeReservation reservation = context.accounting.reservationOn(node);
    if (changed) {
      clusterChanged();
    } else {
      queues.resized(queues.tree.root);
      context.filter.changed();
    }
    // Hadoop takes the new size for a change of labels, which drops the node's reservation.
    if (changed && reservation != null) {
      context.accounting.cancel(reservation);
      queues.resized(queues.tree.root);
    }
  }

  @Override
  public YarnApp admit(ApplicationMaster master) throws Refusal {
    queues.resizeIfDue();
    plans.follow();
    AppSpec spec = master.app().spec();
    PlacedApp submission = placement.place(spec);
    CapacityRequests.CheckedMaster checked = context.requests.master(spec, submission.knownQueue());
    refuseAtLimit(context.cluster.liveApps(), context.settings.maxApplications(), "the cluster");
    CapacityLeaf leaf = queues.leaf(placement.open(submission));
    Partition partition =
        checked.labelled()
            ? checked.request().partition()
            : context.requests.partition(null, leaf.config);
    return new CapacityApp(
        master, admitUser(leaf, spec.user()), submission.priority(), checked.request(), partition);
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return placement.intendedQueue(app);
  }

  @Override
  public void beforeHeartbeats() {
    plans.follow();
  }

  @Override
  public void released(Container container) {
    context.accounting.release(container);
  }

  @Override
  public void heartbeat(Node node) {
    allocator.heartbeat(node);
  }

  @Override
  public long nextPeriodicMs() {
    return Math.min(context.filter.resumeMs(), Math.min(preemption.nextMs(), plans.nextMs()));
  }

  @Override
  public void periodic(boolean nodesChanged) {
    queues.resizeIfDue();
    context.filter.resumeIfDue();
    preemption.run();
  }

  @Override
  public List<CapacityLeafView> leafQueues() {
    return queues.leaves().stream().map(CapacityLeafView::new).toList();
  }

  @Override
  public List<CapacityLeafView> createExampleQueues() {
    return placement.createExamples().stream()
        .map(queues::leaf)
        .map(CapacityLeafView::new)
        .toList();
  }

  @Override
  public boolean considers(int type) {
    return context.calculator.considers(type);
  }

  @Override
  public WaitExplainer explainer() {
    return explainer;
  }

  private void clusterChanged() {
    context.requests.clusterChanged();
    queues.clusterChanged();
  }

  private static LeafUser admitUser(CapacityLeaf leaf, String name) throws Refusal {
    QueueConfig config = leaf.config;
    if (!config.limitsApplications()) {
      return leaf.users.register(name);
    }
    refuseAtLimit(leaf.liveApps, config.maxApplications(), config.path);
    LeafUser user = leaf.users.register(name);
    if (config.userLimitFactor < 0 && leaf.maxApplicationsPerUser() <= 0) {
      throw new Refusal(
          "the user-limit-factor of %s is negative, with which Hadoop %s admits no application"
              .formatted(config.path, leaf.context.settings.release()));
    }
    refuseAtLimit(
        user.pendingApps + user.activeApps,
        leaf.maxApplicationsPerUser(),
        name + " in " + config.path);
    return user;
  }

  private static void refuseAtLimit(int apps, int limit, String holder) throws Refusal {
    if (apps >= limit) {
      throw new Refusal(
          "%s already has %s applications, and maximum-applications allows %s"
              .formatted(holder, apps, limit));
    }
  }
}
