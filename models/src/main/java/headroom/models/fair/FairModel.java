package headroom.models.fair;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitExplainer;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.explain.FairExplainer;
import headroom.models.fair.preemption.FairPreemption;
import headroom.models.fair.queues.FairAdmission;
import headroom.models.fair.queues.FairAttempt;
import headroom.models.fair.queues.FairContext;
import headroom.models.fair.queues.FairLeaf;
import headroom.models.fair.queues.FairNode;
import headroom.models.fair.queues.FairQueues;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.YarnApp;
import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnScheduler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Fair Scheduler of one run. */
final class FairModel implements YarnScheduler {
  private final FairContext context;
  private final FairQueues queues;
  private final FairAdmission admission;
  private final FairAllocator assignment;
  private final FairShareUpdate updates;
  private final @Nullable FairPreemption preemption;
  private final FairExplainer explainer;

  private final SteadyShares steadyShares;
  private final int appsPerUser;
  private long nextUpdateMs;

  FairModel(YarnContext yarn) {
    Warnings warnings = yarn.input().warnings();
    var allocations =
        new AllocationFile(yarn.input().scenario(), yarn.topology().types(), warnings);
    context = new FairContext(yarn);
    queues = new FairQueues(context, allocations, yarn.settings().release(), warnings);
    admission = new FairAdmission(yarn, context, allocations, queues);
    assignment = new FairAllocator(context, queues.root);
    updates = new FairShareUpdate(context, queues, yarn.input().everyHeartbeat());
    preemption = context.properties.preemption() ? new FairPreemption(yarn, context, queues) : null;
    explainer = new FairExplainer(context, yarn.properties(), allocations, queues);
    steadyShares = new SteadyShares(queues);
    appsPerUser = allocations.maxRunningAppsOf("").value();
  }

  @Override
  public void addNode(Node node) {
    queues.clusterChanged();
    if (preemption != null) {
      preemption.search.add(node);
    }
  }

  @Override
  public void removeNode(Node node) {
    queues.clusterChanged();
    FairNode fairNode = context.fairNode(node);
    ApplicationMaster.loseContainersOn(node, context.cluster);
    if (fairNode.reservation != null) {
      fairNode.reservation.attempt().unreserve(fairNode);
    }
    fairNode.preemptedFor.clear();
    if (preemption != null) {
      preemption.search.remove(node);
    }
  }

  @Override
  public void resizeNode(Node node, boolean changed) {
    queues.clusterChanged();
    queues.settle();
    updates.totalChanged();
    context.filter.changed();
    context.filter.nodeChanged(context.fairNode(node));
    // What the node was given in this heartbeat overcommits it, so Hadoop kills that at once.
    while (node.free().memoryMb() < 0) {
      List<Container> held = context.cluster.containersOn(node);
      Container newest = held.get(held.size() - 1);
      ApplicationMaster.of(newest.app()).release(newest, Outcome.PREEMPTED);
    }
  }

  @Override
  public YarnApp admit(ApplicationMaster master) throws Refusal {
    return admission.admit(master);
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return admission.intendedQueue(app);
  }

  @Override
  public void beforeHeartbeats() {
    queues.settle();
  }

  @Override
  public void released(Container container) {
    FairAttempt.of(container.app()).released(container);
  }

  @Override
  public void heartbeat(Node node) {
    assignment.heartbeat(context.fairNode(node));
  }

  @Override
  public long nextPeriodicMs() {
    long nextMs = updates.areDue() ? nextUpdateMs : Scenario.NEVER;
    return preemption == null ? nextMs : Math.min(nextMs, preemption.nextMs(nextUpdateMs));
  }

  @Override
  public void periodic(boolean nodesChanged) {
    long nowMs = context.cluster.nowMs();
    boolean onSchedule = false;
    if (nowMs >= nextUpdateMs) {
      nextUpdateMs = context.cluster.clock().nextMultipleMs(context.properties.updateIntervalMs());
      onSchedule = nowMs % context.properties.updateIntervalMs() == 0;
    }
    if (onSchedule || nodesChanged) {
      updates.run(nodesChanged);
      if (preemption != null) {
        preemption.chooseVictims();
      }
    }
    if (preemption != null) {
      preemption.killDue();
    }
  }

  @Override
  public List<FairLeafView> leafQueues() {
    return views(queues.leaves);
  }

  @Override
  public List<FairLeafView> createExampleQueues() {
    return views(queues.createExamples());
  }

  @Override
  public boolean considers(int type) {
    return true;
  }

  @Override
  public WaitExplainer explainer() {
    return explainer;
  }

  private List<FairLeafView> views(List<FairLeaf> leaves) {
    return leaves.stream().map(leaf -> new FairLeafView(leaf, steadyShares, appsPerUser)).toList();
  }
}
