package headroom.models.apps;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.ClusterListener;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.events.Timers;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.engine.work.TaskRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Drives an application's model with no cluster manager: a test hands out the containers. */
public final class ModelDriver implements AppContext, ClusterListener {
  private static final Location HERE = Location.of("test");
  private static final Size SIZE = Size.of(1024, 1);

  /** What the model has done, such as "4000 release 0". */
  public final List<String> actions = new ArrayList<>();

  private final Clock clock = new Clock();
  private final TaskRunner tasks = new TaskRunner(clock);
  private final Timers timers = new Timers();
  private final Cluster cluster;
  private final App app;
  private final StageGraph stages;
  private AppModel model;

  /** Takes the durations of each stage's tasks. Each stage follows the one before. */
  public ModelDriver(Durations... durations) {
    var nodes = List.of(new NodeGroup("n", 1, SIZE, "", 0, Scenario.NEVER, HERE));
    var scenario =
        new Scenario(
            new Setting("scheduler", "", HERE),
            Settings.NONE,
            null,
            null,
            Settings.NONE,
            nodes,
            Set.of(),
            List.of(),
            1,
            1);
    cluster =
        new Cluster(new Topology(scenario, ResourceTypes.with(List.of(), 1), false), clock, this);
    List<StageSpec> specs = new ArrayList<>();
    for (Durations each : durations) {
      specs.add(
          new StageSpec(
              "s", specs.isEmpty() ? List.of() : List.of(specs.size() - 1), SIZE, null, each, 0));
    }
    app = new App(1, AppSpec.of("app", 0, "q", "ana", new MasterSpec(SIZE, null, 0), specs, HERE));
    cluster.admit(app, "q");
    cluster.setRunning(app, true);
    stages = new StageGraph(specs);
  }

  public <T extends AppModel> T start(T started) {
    model = started;
    model.start();
    update();
    return started;
  }

  /** Gives the model several containers in one batch. */
  public List<Container> give(int count, int kind, int cores) {
    var request =
        new Request(
            kind,
            "c",
            Resources.of(1024, cores),
            Size.of(1024, cores),
            cluster.topology().defaultPartition());
    List<Container> given =
        Stream.generate(() -> cluster.allocate(app, request, cluster.topology().nodes().get(0)))
            .limit(count)
            .toList();
    given.forEach(model::containerStarted);
    update();
    return given;
  }

  public void lose(Container container) {
    cluster.release(container, Outcome.LOST);
    model.containerLost(container);
    update();
  }

  /** Runs until a time, or until all stages have finished. */
  public void runUntil(long timeMs) {
    while (nowMs() < timeMs && !stages.allFinished()) {
      clock.advanceTo(Math.min(timeMs, Math.min(tasks.nextEndMs(), timers.nextMs())));
      tasks.finishDue();
      update();
    }
  }

  @Override
  public long nowMs() {
    return clock.nowMs();
  }

  @Override
  public StageGraph stages() {
    return stages;
  }

  @Override
  public void demandChanged(int kind) {
    actions.add(nowMs() + " want " + model.containersWanted(kind));
  }

  @Override
  public Task run(Stage stage, Container container, long extraMs) {
    actions.add(nowMs() + " run in " + container.number());
    return tasks.start(stage, container, extraMs, model::taskFinished);
  }

  @Override
  public void kill(Task task) {
    actions.add(nowMs() + " kill in " + task.container().number());
    tasks.kill(task);
  }

  @Override
  public void release(Container container) {
    cluster.release(container, Outcome.FINISHED);
  }

  @Override
  public Timers.Timer newTimer(Runnable action) {
    return timers.newTimer(action);
  }

  @Override
  public void containerClosed(Container container) {
    if (container.outcome() == Outcome.FINISHED) {
      actions.add(nowMs() + " release " + container.number());
    }
  }

  @Override
  public void waitChanged(App changed) {}

  @Override
  public void appClosed(App closed) {}

  public AppSpec app() {
    return app.spec();
  }

  @Override
  public void heartbeatNow() {}

  @Override
  public void repeat(Stage stage, int task) {
    stage.repeatTask(task);
  }

  @Override
  public void releaseAtHeartbeat(Container container) {
    release(container);
  }

  @Override
  public void update() {
    stages.openReady(nowMs(), model::stageOpened);
    model.schedule();
    timers.fireDue(nowMs());
  }
}
