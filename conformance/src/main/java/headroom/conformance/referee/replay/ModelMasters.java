package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import headroom.engine.RunInput;
import headroom.engine.SchedulerFactory;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.ClusterListener;
import headroom.engine.cluster.Container;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Topology;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.work.ContentionSettings;
import headroom.engine.work.TaskRunner;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Masters that run Headroom's models of applications, and its sharing of cores, on the containers
 * that Hadoop allocates. Headroom's {@link Cluster} only takes note of those.
 */
final class ModelMasters implements Masters, ClusterListener {
  final Timeline timeline;
  final Cluster cluster;
  final TaskRunner tasks;
  final Timers timers = new Timers();

  private final Clock clock = new Clock();
  private final List<AppSpec> specs;

  /** By the number of the application. */
  private final NavigableMap<Integer, ModelMaster> live = new TreeMap<>();

  /** Masters up to this number have had their turn in this millisecond. */
  private int turn;

  ModelMasters(Timeline timeline, RunInput input, List<AppSpec> specs) {
    this.timeline = timeline;
    this.specs = specs;
    Scenario scenario = input.scenario();
    SchedulerFactory factory = input.plugins().named(SchedulerFactory.class, scenario.scheduler());
    var topology = new Topology(scenario, factory.resourceTypes(input), false);
    cluster = new Cluster(topology, clock, this);
    tasks =
        ContentionSettings.read(scenario, factory::cgroups)
            .map(settings -> new TaskRunner(clock, topology, settings))
            .orElseGet(() -> new TaskRunner(clock));
  }

  Node node(Nodes.Node real) {
    return cluster.topology().nodes().get(real.number);
  }

  /** Returns the first millisecond in which an application's master can still heartbeat. */
  long nextTurnMs(Application app) {
    return clock.nowMs() + (app.number <= turn ? 1 : 0);
  }

  @Override
  public void beginMillisecond() {
    clock.advanceTo(SimClock.nowMs());
    turn = 0;
  }

  @Override
  public void nodeChanged(Nodes.Node node) {
    cluster.setPresent(node(node), node.present());
    if (!node.present()) {
      live.values().forEach(master -> master.nodeLeft(node(node)));
    }
  }

  @Override
  public void endTasks() {
    tasks.finishDue();
  }

  @Override
  public void attemptStarted(Application app) {
    if (live.containsKey(app.number)) {
      of(app).lostContainer();
    } else {
      live.put(app.number, new ModelMaster(this, app, specs.get(app.number - 1)));
    }
  }

  @Override
  public void launched(Slot master) {
    of(master.app).launch(master);
  }

  @Override
  public void heartbeat() {
    timers.fireDue(clock.nowMs());
    for (var next = live.firstEntry(); next != null; next = live.higherEntry(turn)) {
      turn = next.getKey();
      if (next.getValue().nextHeartbeatMs() == clock.nowMs()) {
        next.getValue().heartbeat();
      }
    }
    turn = Integer.MAX_VALUE;
  }

  @Override
  public void allocated(Slot slot) {
    of(slot.app).allocated(slot);
  }

  @Override
  public void ended(Slot slot) {
    of(slot.app).ended(slot);
  }

  @Override
  public void finished(Application app) {
    of(app).stopModel();
    live.remove(app.number);
  }

  @Override
  public long nextMs() {
    long heartbeatMs =
        live.values().stream().mapToLong(ModelMaster::nextHeartbeatMs).min().orElse(Setup.NEVER);
    return Math.min(heartbeatMs, Math.min(tasks.nextEndMs(), timers.nextMs()));
  }

  @Override
  public boolean hasRunningTask() {
    return tasks.running() > 0;
  }

  @Override
  public long progressMs() {
    return clock.progressMs();
  }

  @Override
  public void waitChanged(App app) {}

  @Override
  public void containerClosed(Container container) {}

  @Override
  public void appClosed(App app) {}

  private ModelMaster of(Application app) {
    return Objects.requireNonNull(live.get(app.number));
  }
}
