package headroom.models.yarn;

import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.ContainerGroup;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.models.apps.AppModel;
import headroom.models.apps.AppModels;
import headroom.models.apps.MasterContext;
import headroom.models.apps.MasterTiming;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An application's master, through all its attempts. In its heartbeats it asks the scheduler for
 * the containers that its {@link AppModel} wants, and hands over those that were allocated.
 */
public final class ApplicationMaster implements MasterContext, Task.Listener {

  private final ResourceManager manager;
  private final Cluster cluster;
  private final App app;
  private final MasterTiming timing;
  private final HeartbeatSchedule heartbeats;
  private final MasterRequests requests;

  /** Containers allocated since the last heartbeat. */
  private final Deque<Container> undelivered = new ArrayDeque<>();

  /** Containers that the next heartbeat gives back. */
  private final Set<Container> toRelease = new LinkedHashSet<>(0);

  /** Set to the end of a stage's delay, or of the time that the master stays. */
  private final Timers.Timer pauseEnd;

  private StageGraph stages;
  private AppModel model;
  private @Nullable YarnApp schedulerApp;
  private @Nullable Container ownContainer;
  private boolean running;
  private boolean mustReview;
  private long startMs;

  /** When its shutdown ends, once all stages have finished. */
  private long shutDownMs = Scenario.NEVER;

  /** Containers with lower numbers were fetched when the master was launched. */
  private long allocationsAtLaunch;

  ApplicationMaster(ResourceManager manager, App app) {
    this.manager = manager;
    this.app = app;
    cluster = manager.cluster;
    pauseEnd = newTimer(this::update);
    stages = new StageGraph(app.spec().stages());
    model = newModel();
    timing = model.timing();
    heartbeats = new HeartbeatSchedule(manager, this, timing);
    requests = new MasterRequests(this, cluster);
  }

  /** Returns the master of an admitted application. */
  public static ApplicationMaster of(App app) {
    return app.attachment(ApplicationMaster.class);
  }

  public App app() {
    return app;
  }

  /** Returns the scheduler's record of the application. */
  public YarnApp schedulerApp() {
    return Objects.requireNonNull(schedulerApp);
  }

  /** Returns whether the current attempt's master has started. */
  public boolean running() {
    return running;
  }

  /** Returns how many kinds of container it may ask for, beside its own. */
  public int kinds() {
    return model.kinds();
  }

  /** Returns whether its heartbeats ask {@link YarnApp#headroom}. */
  public boolean usesHeadroom() {
    return model.usesHeadroom();
  }

  /** Allocates one of a group's pending containers on a node. */
  public Container allocate(ContainerGroup group, Node node) {
    cluster.changePending(group, -1);
    Container container = cluster.allocate(group, node);
    if (group.isMaster()) {
      ownContainer = container;
      manager.toLaunch.add(this);
    } else {
      undelivered.add(container);
      requireHeartbeat();
    }
    return container;
  }

  /**
   * Takes a container away from the application. If the master had not yet received it, the request
   * is put back, as the ResourceManager does.
   */
  public void release(Container container, Outcome outcome) {
    end(container, outcome);
    Request request = container.request();
    if (!container.started()) {
      if (container.number() >= allocationsAtLaunch) {
        requests.ask(request, app.pending(request.kind()) + 1);
      }
    } else if (!request.isMaster()) {
      if (!toRelease.remove(container)) {
        model.containerLost(container);
        if (timing.actsAtOnce()) {
          // The scheduler is still deciding, so the model acts only after it has returned.
          pauseEnd.set(pauseEnd.earliestMs(nowMs()));
        }
      }
    } else if (running) {
      manager.toRestart.add(this);
    }
  }

  @Override
  public void release(Container container) {
    exit(container, Outcome.FINISHED);
  }

  @Override
  public void killContainer(Container container) {
    exit(container, Outcome.KILLED);
  }

  @Override
  public void releaseAtHeartbeat(Container container) {
    toRelease.add(container);
    requireHeartbeat();
  }

  /**
   * Kills its containers in the order of Hadoop's ids, which a reservation takes before it is
   * filled.
   */
  public void killContainers() {
    List<Container> containers = app.containers();
    containers.sort(Comparator.comparingInt(Container::schedulerId));
    containers.forEach(held -> release(held, Outcome.KILLED));
  }

  /** Ends the containers of a node that has left. */
  public static void loseContainersOn(Node node, Cluster cluster) {
    List.copyOf(cluster.containersOn(node))
        .forEach(lost -> of(lost.app()).release(lost, Outcome.LOST));
  }

  /** Returns whether it has completed a heartbeat, skipped or not, since a mark. */
  public boolean heartbeatSince(MasterHeartbeats.Mark mark) {
    return running && heartbeats.happenedSince(mark);
  }

  /** Makes sure that its next heartbeat is not skipped. */
  public void requireHeartbeat() {
    if (running) {
      heartbeats.require();
    }
  }

  @Override
  public void heartbeatNow() {
    if (running) {
      heartbeats.bringForward();
    }
  }

  /** Kills the application. */
  public void fail(String reason) {
    finish(AppState.FAILED, reason);
  }

  @Override
  public long nowMs() {
    return cluster.nowMs();
  }

  @Override
  public StageGraph stages() {
    return stages;
  }

  @Override
  public void demandChanged(int kind) {
    requests.change(kind, kind + 1);
    // A stage that opens during a heartbeat is asked for in that same one.
    if (!mustReview) {
      reviewAtHeartbeat();
    }
  }

  @Override
  public Task run(Stage stage, Container container, long extraMs) {
    return manager.tasks.start(stage, container, extraMs, this);
  }

  @Override
  public void repeat(Stage stage, int task) {
    stage.repeatTask(task);
  }

  @Override
  public void kill(Task task) {
    manager.tasks.kill(task);
  }

  @Override
  public Timers.Timer newTimer(Runnable action) {
    return manager.timers.newTimer(action);
  }

  /** A master that does not act at once looks at its stages in its next heartbeat. */
  @Override
  public void update() {
    if (!timing.actsAtOnce()) {
      reviewAtHeartbeat();
      return;
    }
    act();
    if (isOver()) {
      heartbeatNow();
    }
  }

  void admitted(YarnApp admitted) {
    schedulerApp = admitted;
    cluster.admit(app, admitted.queue());
    startAttempt();
  }

  @Override
  public void taskFinished(Task task) {
    model.taskFinished(task);
    if (timing.actsAtOnce() || task.stage().finished()) {
      update();
    } else if (model.needsHeartbeat()) {
      requireHeartbeat();
    }
  }

  void nodeLeft(Node node) {
    model.nodeLeft(node);
  }

  void launch() {
    if (ownContainer == null || ownContainer.ended()) {
      return;
    }
    schedulerApp().allocateCalled();
    // That call also fetches any task's container that came so early, unknown to the master.
    undelivered.clear();
    allocationsAtLaunch = cluster.allocations().rows();
    cluster.start(ownContainer);
    cluster.setRunning(app, true);
    running = true;
    startMs = nowMs();
    long firstHeartbeatMs = heartbeats.start();
    notePause(Math.max(timing.hasStartup() ? firstHeartbeatMs : 0, earliestEndMs()));
    reviewAtHeartbeat();
    model.start();
    update();
  }

  void restart() {
    if (manager.settings.singleAttempt()) {
      fail("lost its master, and " + YarnSettings.MAX_ATTEMPTS + " is 1");
    } else {
      endAttempt();
      cluster.setRunning(app, false);
      if (!timing.recovers()) {
        cluster.discardWork(app);
        stopModel();
        stages = new StageGraph(app.spec().stages());
        model = newModel();
        shutDownMs = Scenario.NEVER;
      }
      startAttempt();
    }
  }

  void heartbeat() {
    heartbeats.taken();
    try {
      sendRequests();
    } catch (Refusal refusal) {
      fail(String.valueOf(refusal.getMessage()));
      return;
    }
    schedulerApp().allocateCalled();
    if (model.usesHeadroom()) {
      model.headroomTold(schedulerApp().headroom());
    }
    while (!undelivered.isEmpty()) {
      deliver(undelivered.remove());
    }
    if (timing.actsAtOnce()) {
      act();
    } else {
      model.schedule();
    }
    if (isOver()) {
      String failure = model.failure();
      finish(
          failure == null ? AppState.FINISHED : AppState.FAILED,
          Objects.requireNonNullElse(failure, ""));
      return;
    }
    heartbeats.planNext(timing.initialIntervalMs() < timing.intervalMs() && wantsContainer());
    if (manager.everyHeartbeat || model.needsHeartbeat()) {
      requireHeartbeat();
    }
  }

  private AppModel newModel() {
    return AppModels.create(app.spec(), this, manager.warnings, manager.everyHeartbeat);
  }

  private void reviewAtHeartbeat() {
    mustReview = true;
    requireHeartbeat();
  }

  private void startAttempt() {
    requests.change(0, model.kinds());
    requests.ask(schedulerApp().startAttempt(), 1);
    schedulerApp().allocateCalled();
  }

  private void act() {
    openStages();
    model.schedule();
  }

  private void openStages() {
    stages.openReady(nowMs(), model::stageOpened);
    if (stages.allFinished() && shutDownMs == Scenario.NEVER) {
      shutDownMs = nowMs() + timing.shutdownMs();
    }
    long stayMs = stages.allFinished() ? Math.max(shutDownMs, earliestEndMs()) : Scenario.NEVER;
    long untilMs = Math.min(stages.nextOpenMs(), stayMs > nowMs() ? stayMs : Scenario.NEVER);
    pauseEnd.set(untilMs);
    notePause(untilMs);
  }

  private void sendRequests() throws Refusal {
    List<Request> changed = mustReview ? review() : List.of();
    if (!toRelease.isEmpty()) {
      toRelease.forEach(container -> end(container, Outcome.FINISHED));
      toRelease.clear();
    }
    requests.renew(changed, model);
  }

  private List<Request> review() throws Refusal {
    if (!timing.actsAtOnce()) {
      openStages();
    }
    mustReview = false;
    return requests.takeChanged(model);
  }

  private boolean wantsContainer() {
    return IntStream.range(0, model.kinds()).anyMatch(kind -> model.containersWanted(kind) > 0);
  }

  private boolean isOver() {
    return model.failure() != null || nowMs() >= Math.max(shutDownMs, earliestEndMs());
  }

  private long earliestEndMs() {
    return startMs + app.spec().master().minDurationMs();
  }

  @Override
  public void notePause(long untilMs) {
    if (untilMs > nowMs() && untilMs != Scenario.NEVER) {
      cluster.clock().noteProgress(untilMs);
    }
  }

  private void deliver(Container container) {
    if (container.ended()) {
      return;
    }
    if (model.hasUseFor(container)) {
      cluster.start(container);
      model.containerStarted(container);
    } else {
      end(container, Outcome.UNUSED);
    }
  }

  /** A node reports a container that has exited at once, without waiting for its next heartbeat. */
  private void exit(Container container, Outcome outcome) {
    end(container, outcome);
    manager.nodeHeartbeats.heartbeatNow(container.node().number());
  }

  private void end(Container container, Outcome outcome) {
    cluster.release(container, outcome);
    manager.released(container);
  }

  private void finish(AppState state, String reason) {
    running = false;
    if (state == AppState.FINISHED) {
      end(Objects.requireNonNull(ownContainer), Outcome.FINISHED);
    }
    endAttempt();
    stopModel();
    schedulerApp().end();
    manager.appEnding(app);
    cluster.finish(app, state, reason);
  }

  private void stopModel() {
    model.stop();
    pauseEnd.set(Scenario.NEVER);
  }

  private void endAttempt() {
    running = false;
    heartbeats.cancel();
    schedulerApp().endAttempt();
    ownContainer = null;
    undelivered.clear();
    cluster.withdrawRequests(app);
  }
}
