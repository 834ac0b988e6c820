package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.models.apps.AppContext;
import headroom.models.apps.AppModel;
import headroom.models.mesos.allocator.AllocatorClient;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.SparkOptions;
import java.util.List;

/**
 * An application as a Mesos framework. It registers, launches on offers the containers that its
 * {@link AppModel} wants, and unregisters when all stages have finished. In the tables, its waiting
 * tasks count as pending.
 */
public abstract sealed class Framework implements AppContext, Task.Listener
    permits TaskFramework, SparkFramework {
  final MesosContext context;
  final Cluster cluster;
  final App app;
  final AllocatorClient client;
  final StageGraph stages;
  private final FrameworkOptions options;
  private final Timers.Timer nextUpdate;

  Framework(
      MesosContext context, App app, Role role, FrameworkOptions options, boolean gpuCapable) {
    this.context = context;
    this.app = app;
    this.options = options;
    cluster = context.cluster();
    client = context.allocator().register(app.number(), role, gpuCapable);
    stages = new StageGraph(app.spec().stages());
    nextUpdate = context.updates().newTimer(this::update);
  }

  /** Registers an admitted application, and opens its first stages. */
  public static void register(MesosContext context, App app, Role role, FrameworkOptions options) {
    SparkOptions spark = options.spark();
    Framework framework =
        spark == null
            ? new TaskFramework(context, app, role, options)
            : spark.coarse()
                ? new CoarseGrainedSpark(context, app, role, options, spark)
                : new FineGrainedSpark(context, app, role, options, spark);
    app.attach(framework);
    context.frameworks().put(framework.client, framework);
    framework.model().start();
    framework.update();
  }

  public static Framework of(App app) {
    return app.attachment(Framework.class);
  }

  public final App app() {
    return app;
  }

  public final AllocatorClient client() {
    return client;
  }

  public final FrameworkOptions options() {
    return options;
  }

  public abstract AppModel model();

  /** Launches what it can on the offers of one round, and answers each. */
  public abstract void answer(List<Offer> offers);

  /** Returns what its first waiting task needs. */
  public abstract NextLaunch nextLaunch();

  /** Returns what a task of a stage counts as while it waits. */
  abstract Request pendingRequest(int stage);

  @Override
  public void taskFinished(Task task) {
    model().taskFinished(task);
    nextUpdate.set(nowMs());
  }

  /** An agent has left. Its containers end next. */
  public void nodeLeft(Node node) {
    model().nodeLeft(node);
  }

  /** Ends a container whose agent has left. */
  public void containerLost(Container container) {
    free(container, Outcome.LOST);
    model().containerLost(container);
    nextUpdate.set(nowMs());
  }

  @Override
  public final long nowMs() {
    return cluster.nowMs();
  }

  @Override
  public final StageGraph stages() {
    return stages;
  }

  @Override
  public void demandChanged(int kind) {
    context.allocator().revive(client);
  }

  @Override
  public Task run(Stage stage, Container container, long extraMs) {
    cluster.changePending(app.requestedGroup(stage.index()), -1);
    return context.tasks().start(stage, container, extraMs, this);
  }

  @Override
  public void kill(Task task) {
    context.tasks().kill(task);
    cluster.changePending(app.requestedGroup(task.stage().index()), 1);
  }

  @Override
  public final void repeat(Stage stage, int task) {
    stage.repeatTask(task);
    cluster.changePending(app.requestedGroup(stage.index()), 1);
  }

  @Override
  public final void release(Container container) {
    free(container, Outcome.FINISHED);
  }

  /** A framework has no heartbeats, and speaks at once. */
  @Override
  public final void releaseAtHeartbeat(Container container) {
    release(container);
  }

  @Override
  public final void heartbeatNow() {}

  @Override
  public final Timers.Timer newTimer(Runnable action) {
    return context.appTimers().newTimer(action);
  }

  /**
   * Follows each round of offers, and each millisecond in which something ended or became ready.
   */
  void schedule() {
    model().schedule();
    nextUpdate.set(Math.max(stages.nextOpenMs(), nextUpdate.earliestMs(nowMs())));
  }

  final Container launch(Request request, Offer offer) {
    Container container = cluster.allocate(app, request, context.node(offer.agent()));
    offer.take(request.size(), container.number());
    cluster.start(container);
    return container;
  }

  void free(Container container, Outcome outcome) {
    cluster.release(container, outcome);
    context
        .allocator()
        .release(client, context.agent(container.node()), container.size(), container.number());
  }

  /**
   * Has its wait explained apart from its user's other applications, since its own settings decide
   * it.
   */
  final void explainAlone() {
    cluster.setWaitTag(app, app.number());
  }

  @Override
  public final void update() {
    stages.openReady(nowMs(), this::stageOpened);
    schedule();
    String failure = model().failure();
    if (failure != null) {
      app.containers().stream()
          .filter(container -> container.request().isMaster())
          .forEach(
              executor -> {
                free(executor, Outcome.KILLED);
                model().containerLost(executor);
              });
      finish(AppState.FAILED, failure);
    } else if (stages.allFinished()) {
      app.containers().forEach(this::release);
      finish(AppState.FINISHED, "");
    } else if (stages.nextOpenMs() != Scenario.NEVER) {
      cluster.clock().noteProgress(stages.nextOpenMs());
    }
  }

  private void finish(AppState state, String reason) {
    model().stop();
    nextUpdate.set(Scenario.NEVER);
    context.allocator().unregister(client);
    context.frameworks().remove(client);
    cluster.finish(app, state, reason);
  }

  private void stageOpened(Stage stage) {
    cluster.setPending(app, pendingRequest(stage.index()), stage.waiting());
    model().stageOpened(stage);
  }
}
