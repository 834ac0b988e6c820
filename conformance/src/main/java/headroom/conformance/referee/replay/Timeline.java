package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeRemovedSchedulerEvent;

/** The timing rules: what happens in each millisecond, and in which order. */
final class Timeline implements StubContext.Listener, AutoCloseable {
  private static final long AM_INTERVAL_MS = 1000;
  private static final long STALL_MS = 600_000;

  final Tables tables;
  private final Setup setup;
  private final boolean skipIdle;
  private final Yarn yarn;
  private final Nodes nodes;

  private final List<Application> apps = new ArrayList<>();
  private final Set<Application> live = new LinkedHashSet<>();
  private final Map<ContainerId, Slot> slots = new HashMap<>();
  // Both heaps keep slots that have ended early, and drop them when they come up.
  private final PriorityQueue<Slot> tasks =
      new PriorityQueue<>(
          (a, b) -> a.dueMs != b.dueMs ? Long.compare(a.dueMs, b.dueMs) : a.number - b.number);
  private final PriorityQueue<Slot> masters =
      new PriorityQueue<>(
          (a, b) ->
              a.dueMs != b.dueMs ? Long.compare(a.dueMs, b.dueMs) : a.app.number - b.app.number);
  private final Deque<Slot> newMasters = new ArrayDeque<>();
  private final Deque<Slot> deadMasters = new ArrayDeque<>();

  /** Those whose requests may have changed in this millisecond. */
  private final Deque<Application> touched = new ArrayDeque<>();

  private int submitted;
  private int runningTasks;
  private long progressMs;
  private long nowMs;

  Timeline(Setup setup, List<Job> jobs, boolean skipIdle) throws IOException {
    this.setup = setup;
    this.skipIdle = skipIdle;
    yarn = new Yarn(setup, this);
    nodes = new Nodes(setup.machines(), yarn);

    jobs.forEach(job -> apps.add(new Application(apps.size() + 1, job)));
    tables = new Tables(apps, yarn.driver);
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
    boolean nodesChanged = changeNodes();
    endTasks();

    submitApplications();
    heartbeatMasters();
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
    boolean hope =
        runningTasks > 0 || submitted < apps.size() || nodes.nextChangeMs() != Setup.NEVER;
    return hope ? Setup.NEVER : progressMs + STALL_MS;
  }

  private void noteProgress(long timeMs) {
    progressMs = Math.max(progressMs, timeMs);
  }

  private long nextEventMs() {
    long nextMs = Math.min(nodes.nextChangeMs(), Driver.nextMultiple(nowMs, setup.sampleMs()));
    nextMs = Math.min(nextMs, Math.min(firstDueMs(tasks), firstDueMs(masters)));
    nextMs = Math.min(nextMs, yarn.driver.nextPeriodicMs(nowMs));
    if (submitted < apps.size()) {
      nextMs = Math.min(nextMs, apps.get(submitted).spec.submitMs());
    }
    return skipIdle && yarn.driver.idle() ? nextMs : Math.min(nextMs, nodes.nextPhaseMs(nowMs));
  }

  private static long firstDueMs(PriorityQueue<Slot> heap) {
    while (!heap.isEmpty() && heap.element().ended()) {
      heap.remove();
    }
    return heap.isEmpty() ? Setup.NEVER : heap.element().dueMs;
  }

  private boolean changeNodes() {
    boolean changed = false;
    while (nodes.nextChangeMs() == nowMs) {
      Nodes.Change change = nodes.applyNextChange();
      var node = change.node().rmNode;
      yarn.send(
          change.joins() ? new NodeAddedSchedulerEvent(node) : new NodeRemovedSchedulerEvent(node));
      settle();
      changed = true;
      noteProgress(nowMs);
    }
    return changed;
  }

  private void endTasks() {
    while (firstDueMs(tasks) == nowMs) {
      Slot slot = tasks.remove();
      yarn.complete(slot.container());
      nodes.markDue(slot.node);
    }
  }

  private void submitApplications() {
    while (submitted < apps.size() && apps.get(submitted).spec.submitMs() == nowMs) {
      Application app = apps.get(submitted++);
      noteProgress(nowMs);
      RMApp admitted = yarn.submit(app.number, app.spec);
      if (admitted == null) {
        app.close("rejected");
      } else {
        live.add(app);
        touched.add(app);
        app.newAttempt(admitted, yarn.startAttempt(admitted));
        app.queue = yarn.driver.queueOf(app.attempt());
      }
    }
  }

  private void heartbeatMasters() {
    while (firstDueMs(masters) == nowMs) {
      Slot master = masters.remove();
      Application app = master.app;
      if (!skipIdle || app.news || app.cacheVersion != yarn.driver.cacheVersion(app.attempt())) {
        heartbeat(app);
      }
      master.dueMs += AM_INTERVAL_MS;
      masters.add(master);
    }
  }

  private void heartbeat(Application app) {
    List<Container> containers = yarn.heartbeat(app.rmApp(), app.asks());
    noteProgress(app.pausedUntilMs);
    touched.add(app);
    if (containers == null) {
      finish(app, false);
      return;
    }
    if (skipIdle) {
      app.cacheVersion = yarn.driver.cacheVersion(app.attempt());
    }
    for (Container container : containers) {
      use(Objects.requireNonNull(slots.get(container.getId())));
    }
    if (app.done()) {
      finish(app, true);
    }
  }

  private void use(Slot slot) {
    if (slot.app.start(slot)) {
      tasks.add(slot);
      runningTasks++;
      noteProgress(nowMs);
    } else {
      yarn.complete(slot.container());
    }
  }

  private void finish(Application app, boolean success) {
    Slot master = Objects.requireNonNull(app.master);
    app.master = null;
    if (success) {
      yarn.complete(master.container());
    }
    yarn.endAttempt(app.rmApp(), success);
    yarn.endApplication(app.rmApp(), success);
    app.close(success ? "finished" : "failed");
    live.remove(app);
  }

  private void heartbeatNodes() {
    nodes.markPhaseDue(nowMs);
    for (Nodes.Node node = nodes.pollDue(); node != null; node = nodes.pollDue()) {
      if (!skipIdle || !yarn.driver.idle()) {
        yarn.send(node.heartbeat);
        settle();
      }
    }
  }

  /** Reacts to the masters that the last call to the scheduler has killed or allocated. */
  private void settle() {
    while (!deadMasters.isEmpty()) {
      restart(deadMasters.remove().app);
    }
    while (!newMasters.isEmpty()) {
      Slot slot = newMasters.remove();
      yarn.launchMaster(slot.app.rmApp());
      slot.app.launch(slot);
      noteProgress(slot.app.pausedUntilMs);
      slot.dueMs = nowMs + AM_INTERVAL_MS;
      masters.add(slot);
    }
  }

  private void restart(Application app) {
    if (app.rmApp().getMaxAppAttempts() == 1) {
      finish(app, false);
    } else {
      app.master = null;
      yarn.endAttempt(app.rmApp(), false);
      app.newAttempt(app.rmApp(), yarn.startAttempt(app.rmApp()));
    }
  }

  @Override
  public void allocated(RMContainer container) {
    Application app = apps.get(container.getApplicationAttemptId().getApplicationId().getId() - 1);
    var slot =
        new Slot(
            tables.containers.size(), app, nodes.node(container.getAllocatedNode()), container);
    tables.containers.add(slot);
    touched.add(app);
    slots.put(container.getContainerId(), slot);
    if (slot.stage == Slot.MASTER) {
      newMasters.add(slot);
    } else {
      app.allocated(slot);
    }
  }

  @Override
  public void ended(RMContainer container) {
    Slot slot = Objects.requireNonNull(slots.remove(container.getContainerId()));
    slot.end(container.getContainerExitStatus());
    touched.add(slot.app);
    if (slot.stage != Slot.MASTER) {
      slot.app.ended(slot);
      if (slot.started()) {
        runningTasks--;
        noteProgress(nowMs);
      }
    } else if (slot == slot.app.master) {
      deadMasters.add(slot);
    }
  }

  @Override
  public void close() {
    yarn.close();
  }
}
