package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.NodeStep;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.Allocation;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.jspecify.annotations.Nullable;

/** The timing rules: what happens in each millisecond, and in which order. */
final class Timeline implements StubContext.Listener, AutoCloseable {
  private static final long STALL_MS = 600_000;

  final Tables tables;
  final Yarn yarn;
  final List<Application> apps = new ArrayList<>();
  private final Setup setup;
  private final boolean skipIdle;
  private final Nodes nodes;

  private final Masters masters;
  private final Set<Application> live = new LinkedHashSet<>();
  private final Map<ContainerId, Slot> slots = new HashMap<>();
  private final Deque<Slot> newMasters = new ArrayDeque<>();
  private final Deque<Slot> deadMasters = new ArrayDeque<>();

  /** Those whose requests may have changed in this millisecond. */
  private final Deque<Application> touched = new ArrayDeque<>();

  private final Set<Nodes.Node> draining = new HashSet<>();
  private boolean nodesChanged;
  private int submitted;
  private long progressMs;
  private long nowMs;

  @SuppressWarnings("NullAway") // The masters read only what is set before them.
  Timeline(Setup setup, List<Job> jobs, boolean skipIdle, Function<Timeline, Masters> mastersOf)
      throws IOException {
    this.setup = setup;
    this.skipIdle = skipIdle;
    yarn = new Yarn(setup, this);
    nodes = new Nodes(setup, yarn);

    jobs.forEach(job -> apps.add(new Application(apps.size() + 1, job)));
    tables = new Tables(apps, yarn.driver);
    masters = mastersOf.apply(this);
  }

  /** Returns the time at which the run ended. */
  long run() {
    while (true) {
      step();
      long endMs = Math.min(setup.untilMs(), stallMs());
      if (nowMs >= endMs || (submitted == apps.size() && live.isEmpty())) {
        live.forEach(Application::countUnmetTime);
        return nowMs;
      }
      nowMs = Math.min(endMs, nextEventMs());
    }
  }

  private void step() {
    SimClock.set(nowMs);
    masters.beginMillisecond();
    nodesChanged = false;
    changeNodes();
    masters.endTasks();

    submitApplications();
    masters.heartbeat();
    heartbeatNodes();
    yarn.driver.periodic(nowMs, nodesChanged);
    yarn.drain();
    settle();
    while (!touched.isEmpty()) {
      touched.remove().countUnmetTime();
    }
    if (nowMs % setup.sampleMs() == 0) {
      tables.sample(nowMs, live);
    }
  }

  private long stallMs() {
    // The end of a scaled run that stalls is given, since it depends on the policy.
    boolean hope =
        setup.scaled()
            || masters.hasRunningTask()
            || submitted < apps.size()
            || nodes.nextChangeMs() != Setup.NEVER;
    return hope ? Setup.NEVER : Math.max(progressMs, masters.progressMs()) + STALL_MS;
  }

  private long nextEventMs() {
    long nextMs = Math.min(nodes.nextChangeMs(), Driver.nextMultiple(nowMs, setup.sampleMs()));
    nextMs = Math.min(nextMs, masters.nextMs());
    nextMs = Math.min(nextMs, yarn.driver.nextPeriodicMs(nowMs));
    if (submitted < apps.size()) {
      nextMs = Math.min(nextMs, apps.get(submitted).spec.submitMs());
    }
    return mayOmitHeartbeats() ? nextMs : Math.min(nextMs, nodes.nextPhaseMs(nowMs));
  }

  private void changeNodes() {
    while (nodes.nextChangeMs() == nowMs) {
      NodeStep step = nodes.takeStep();
      Nodes.Node node = nodes.node(step.node());
      if (node.present() == (step.kind() == NodeStep.Kind.JOIN)) {
        throw new IllegalStateException(
            "at %s ms Hadoop and Headroom differ in whether %s is present"
                .formatted(nowMs, node.machine.name()));
      }
      switch (step.kind()) {
        case JOIN -> join(node);
        case REMOVE -> remove(node);
        case DRAIN -> {
          node.manager().drain(step.timeoutMs());
          draining.add(node);
        }
        case CANCEL_DRAIN -> {
          draining.remove(node);
          yarn.recommission(node.manager());
        }
      }
      settle();
      progressMs = nowMs;
    }
  }

  private void join(Nodes.Node node) {
    node.manager = yarn.newNode(node.machine);
    masters.nodeChanged(node);
    yarn.send(new NodeAddedSchedulerEvent(node.manager()));
    nodesChanged = true;
  }

  private void remove(Nodes.Node node) {
    NodeManager manager = node.manager();
    node.manager = null;
    draining.remove(node);
    masters.nodeChanged(node);
    yarn.send(new NodeRemovedSchedulerEvent(manager));
    nodesChanged = true;
  }

  private boolean mayOmitHeartbeats() {
    return skipIdle && draining.isEmpty() && yarn.driver.idle();
  }

  private void submitApplications() {
    while (submitted < apps.size() && apps.get(submitted).spec.submitMs() == nowMs) {
      Application app = apps.get(submitted++);
      progressMs = nowMs;
      RMApp admitted = yarn.submit(app.number, app.spec);
      if (admitted == null) {
        app.close("rejected");
      } else {
        live.add(app);
        touched.add(app);
        app.newAttempt(admitted, yarn.startAttempt(admitted));
        app.queue = yarn.driver.queueOf(app.attempt());
        masters.attemptStarted(app);
      }
    }
  }

  /** Sends a master's heartbeat. Returns null if a request is refused as invalid. */
  @Nullable Allocation allocate(Application app, List<ResourceRequest> asks, List<Slot> released) {
    touched.add(app);
    if (!yarn.areValid(app.rmApp(), asks)) {
      return null;
    }
    released.forEach(slot -> slot.intendedOutcome = "finished");
    return yarn.heartbeat(
        app.rmApp(),
        asks,
        released.stream().map(slot -> slot.container().getContainerId()).toList());
  }

  Slot slot(Container container) {
    return Objects.requireNonNull(slots.get(container.getId()));
  }

  /** Lets a container exit, which its node reports at once. */
  void exit(Slot slot) {
    yarn.complete(slot.container());
    nodes.markDue(slot.node);
  }

  void finish(Application app, boolean success) {
    Slot master = Objects.requireNonNull(app.master);
    app.master = null;
    if (success) {
      yarn.complete(master.container());
    }
    yarn.endAttempt(app.rmApp(), success);
    yarn.endApplication(app.rmApp(), success);
    app.close(success ? "finished" : "failed");
    live.remove(app);
    masters.finished(app);
  }

  private void heartbeatNodes() {
    nodes.markPhaseDue(nowMs);
    for (Nodes.Node node = nodes.pollDue(); node != null; node = nodes.pollDue()) {
      if (draining.contains(node) && yarn.releases(node.manager())) {
        remove(node);
      } else if (!mayOmitHeartbeats()) {
        yarn.send(new NodeUpdateSchedulerEvent(node.manager()));
      }
      settle();
    }
  }

  /** Reacts to the masters that the last call to the scheduler has killed or allocated. */
  private void settle() {
    while (!deadMasters.isEmpty()) {
      restart(deadMasters.remove().app);
    }
    while (!newMasters.isEmpty()) {
      Slot slot = newMasters.remove();
      if (slot.ended()) {
        continue; // Fair has killed it on a draining node, and the request is back.
      }
      yarn.launchMaster(slot.app.rmApp());
      slot.app.launch(slot);
      masters.launched(slot);
    }
  }

  private void restart(Application app) {
    if (app.rmApp().getMaxAppAttempts() == 1) {
      finish(app, false);
    } else {
      app.master = null;
      yarn.endAttempt(app.rmApp(), false);
      app.newAttempt(app.rmApp(), yarn.startAttempt(app.rmApp()));
      masters.attemptStarted(app);
    }
  }

  @Override
  public void allocated(RMContainer container) {
    Application app = apps.get(container.getApplicationAttemptId().getApplicationId().getId() - 1);
    var slot =
        new Slot(
            tables.containers.size(), app, nodes.node(container.getAllocatedNode()), container);
    tables.containers.add(slot);
    slot.node.manager().add(slot);
    touched.add(app);
    slots.put(container.getContainerId(), slot);
    masters.allocated(slot);
    if (slot.kind == Slot.MASTER) {
      newMasters.add(slot);
    }
  }

  @Override
  public void ended(RMContainer container) {
    Slot slot = Objects.requireNonNull(slots.remove(container.getContainerId()));
    slot.end(container.getContainerExitStatus());
    touched.add(slot.app);
    masters.ended(slot);
    if (slot == slot.app.master) {
      deadMasters.add(slot);
    }
  }

  @Override
  public void close() {
    yarn.close();
  }
}
