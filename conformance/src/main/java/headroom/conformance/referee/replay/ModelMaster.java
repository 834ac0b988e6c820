package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Amount;
import headroom.conformance.referee.input.Setup;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.events.Timers;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.AppModel;
import headroom.models.apps.AppModels;
import headroom.models.apps.ContainerKind;
import headroom.models.apps.MasterContext;
import headroom.models.apps.MasterTiming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.Allocation;

/**
 * Speaks to Hadoop for one of Headroom's models, through all attempts of its application. It skips
 * no heartbeat, and its model no tick.
 */
final class ModelMaster implements MasterContext {
  private final ModelMasters all;
  private final Timeline timeline;
  private final Application real;
  private final App app;
  private final MasterTiming timing;
  private final Timers.Timer wake;

  /** Hadoop's containers as the model knows them, and the reverse. */
  private final Map<Slot, Container> containers = new HashMap<>();

  private final Map<Container, Slot> slots = new HashMap<>();
  private final List<Slot> givenBack = new ArrayList<>();
  private final Set<Integer> changedKinds = new TreeSet<>();

  private StageGraph stages;
  private AppModel model;
  private long firstHeartbeatMs;
  private long heartbeatMs;
  private long shortGapMs;
  private long staysUntilMs;
  private long shutDownMs = Setup.NEVER;

  ModelMaster(ModelMasters all, Application real, AppSpec spec) {
    this.all = all;
    this.real = real;
    timeline = all.timeline;
    app = new App(real.number, spec);
    all.cluster.admit(app, spec.queue());
    wake = newTimer(this::update);
    stages = new StageGraph(spec.stages());
    model = AppModels.create(spec, this, new Warnings(), /* everyTick= */ true);
    timing = model.timing();
  }

  void launch(Slot own) {
    all.cluster.start(container(own));
    firstHeartbeatMs = nowMs() + Math.max(1, timing.startupMs());
    heartbeatMs = firstHeartbeatMs;
    shortGapMs = timing.initialIntervalMs();
    staysUntilMs = nowMs() + app.spec().master().minDurationMs();
    notePause(Math.max(timing.hasStartup() ? firstHeartbeatMs : 0, staysUntilMs));
    IntStream.range(0, model.kinds()).forEach(changedKinds::add);
    model.start();
    update();
  }

  /** Its attempt has ended, and another has begun. */
  void lostContainer() {
    if (!timing.recovers()) {
      stopModel();
      shutDownMs = Setup.NEVER;
      stages = new StageGraph(app.spec().stages());
      model = AppModels.create(app.spec(), this, new Warnings(), /* everyTick= */ true);
    }
  }

  void nodeLeft(Node node) {
    model.nodeLeft(node);
  }

  void stopModel() {
    model.stop();
    wake.set(Setup.NEVER);
  }

  long nextHeartbeatMs() {
    return real.master == null ? Setup.NEVER : heartbeatMs;
  }

  void heartbeat() {
    if (!timing.actsAtOnce()) {
      openStages();
    }
    Allocation answer = timeline.allocate(real, asks(), List.copyOf(givenBack));
    if (answer == null) {
      timeline.finish(real, false);
      return;
    }
    Resource headroom = answer.getResourceLimit();
    model.headroomTold(
        new AppHeadroom(
            headroom.getMemorySize(), headroom.getVirtualCores(), timeline.yarn.countsVcores()));
    answer.getContainers().forEach(container -> use(timeline.slot(container)));
    if (timing.actsAtOnce()) {
      openStages();
    }
    model.schedule();
    if (isOver()) {
      timeline.finish(real, model.failure() == null);
    } else if (IntStream.range(0, model.kinds()).anyMatch(k -> model.containersWanted(k) > 0)) {
      heartbeatMs = nowMs() + shortGapMs;
      shortGapMs = Math.min(timing.intervalMs(), 2 * shortGapMs);
    } else {
      heartbeatMs = nowMs() + timing.intervalMs();
      shortGapMs = timing.initialIntervalMs();
    }
  }

  void allocated(Slot slot) {
    ContainerKind kind =
        slot.kind == Slot.MASTER
            ? new ContainerKind(Request.MASTER, slot.name, app.spec().master().size(), null)
            : model.kind(slot.kind);
    slot.name = kind.name();
    Resource granted = slot.container().getAllocatedResource();
    List<String> types = all.cluster.topology().types().names();
    Resources size =
        Resources.generate(types.size(), type -> granted.getResourceValue(types.get(type)));
    Node node = all.node(slot.node);
    var request = new Request(kind.number(), kind.name(), size, kind.size(), node.partition());
    Container container = all.cluster.allocate(app, request, node);
    containers.put(slot, container);
    slots.put(container, slot);
  }

  void ended(Slot slot) {
    Container container = Objects.requireNonNull(containers.remove(slot));
    slots.remove(container);
    all.cluster.release(container, Outcome.valueOf(slot.outcome.toUpperCase(Locale.ROOT)));
    boolean expected = givenBack.remove(slot) || slot.intendedOutcome != null;
    if (!expected && slot.started() && slot.kind != Slot.MASTER) {
      model.containerLost(container);
      if (timing.actsAtOnce()) {
        wake.set(wake.earliestMs(nowMs()));
      }
    }
  }

  @Override
  public long nowMs() {
    return SimClock.nowMs();
  }

  @Override
  public StageGraph stages() {
    return stages;
  }

  @Override
  public void demandChanged(int kind) {
    changedKinds.add(kind);
  }

  @Override
  public void heartbeatNow() {
    heartbeatMs = Math.max(firstHeartbeatMs, all.nextTurnMs(real));
    shortGapMs = timing.initialIntervalMs();
  }

  @Override
  public Task run(Stage stage, Container container, long extraMs) {
    return all.tasks.start(
        stage,
        container,
        extraMs,
        task -> {
          model.taskFinished(task);
          update();
        });
  }

  @Override
  public void kill(Task task) {
    all.tasks.kill(task);
  }

  @Override
  public void repeat(Stage stage, int task) {
    stage.repeatTask(task);
  }

  @Override
  public void release(Container container) {
    exit(slot(container), "finished");
  }

  @Override
  public void killContainer(Container container) {
    exit(slot(container), "killed");
  }

  @Override
  public void releaseAtHeartbeat(Container container) {
    givenBack.add(slot(container));
  }

  @Override
  public Timers.Timer newTimer(Runnable action) {
    return all.timers.newTimer(action);
  }

  @Override
  public void update() {
    if (timing.actsAtOnce()) {
      openStages();
      model.schedule();
      if (isOver()) {
        heartbeatNow();
      }
    }
  }

  private void openStages() {
    stages.openReady(nowMs(), model::stageOpened);
    long wakeMs = stages.nextOpenMs();
    if (stages.allFinished()) {
      shutDownMs = Math.min(shutDownMs, nowMs() + timing.shutdownMs());
      wakeMs = endMs() > nowMs() ? endMs() : Setup.NEVER;
    }
    wake.set(wakeMs);
    notePause(wakeMs);
  }

  private List<ResourceRequest> asks() {
    List<ResourceRequest> asks = new ArrayList<>();
    for (int number : changedKinds) {
      long wanted = model.containersWanted(number);
      if (wanted > 0 || isAsking(number)) {
        ContainerKind kind = model.kind(number);
        int count = (int) Math.max(0, wanted - app.unstarted(number));
        asks.add(Yarn.request(number + 1, Amount.of(kind.size()), kind.label(), count));
      }
    }
    changedKinds.clear();
    return asks;
  }

  private boolean isAsking(int kind) {
    return real.attempt().getSchedulerKeys().stream()
        .anyMatch(key -> key.getPriority().getPriority() == kind + 1);
  }

  private void use(Slot slot) {
    if (model.hasUseFor(container(slot))) {
      slot.startedMs = nowMs();
      all.cluster.start(container(slot));
      model.containerStarted(container(slot));
    } else {
      timeline.yarn.complete(slot.container());
    }
  }

  private void exit(Slot slot, String outcome) {
    slot.intendedOutcome = outcome;
    timeline.exit(slot);
  }

  private boolean isOver() {
    return nowMs() >= endMs() || model.failure() != null;
  }

  private long endMs() {
    return Math.max(staysUntilMs, shutDownMs);
  }

  @Override
  public void notePause(long timeMs) {
    if (timeMs != Setup.NEVER && timeMs > nowMs()) {
      all.cluster.clock().noteProgress(timeMs);
    }
  }

  private Container container(Slot slot) {
    return Objects.requireNonNull(containers.get(slot));
  }

  private Slot slot(Container container) {
    return Objects.requireNonNull(slots.get(container));
  }
}
