package headroom.models.apps.spark;

import headroom.engine.cluster.Container;
import headroom.engine.conf.AppConf;
import headroom.engine.conf.SparkContainers;
import headroom.engine.events.Timers;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.models.apps.AppContext;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerKind;
import headroom.models.apps.MasterTiming;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Spark's driver. It wants as many executors as its {@link ExecutorTarget}, deals the {@link
 * DagScheduler}'s tasks over their slots, and with dynamic allocation kills those that stay idle.
 */
public final class SparkApp implements AppModel {
  /** Its only kind of container. */
  public static final int EXECUTOR = 0;

  private final AppSpec app;
  private final AppContext context;
  private final StageGraph stages;
  private final SparkSettings settings;
  private final MasterTiming timing;
  private final Warnings warnings;
  private final boolean everyTick;
  private final SparkExecutors executors;
  private final DagScheduler dag;
  private final ExecutorTarget target;
  private final Timers.Timer tick;

  /** Set to when an executor registers, or user code stops waiting for them. */
  private final Timers.Timer registration;

  /**
   * Spark shuffles its executors before it deals tasks. The id makes that the same in every run.
   */
  private final SplittableRandom shuffle;

  private @Nullable ContainerKind executorKind;
  private long registeredMs = Scenario.NEVER;
  private boolean stopped;

  /** With {@code everyTick}, dynamic allocation also runs when it can change nothing. */
  public SparkApp(
      AppSpec app,
      AppContext context,
      SparkSettings settings,
      Warnings warnings,
      boolean everyTick) {
    this.app = app;
    this.context = context;
    this.settings = settings;
    this.warnings = warnings;
    this.everyTick = everyTick;
    stages = context.stages();
    timing = settings.timing();
    executors = new SparkExecutors(settings);
    dag = new DagScheduler(context, settings, executors);
    target = new ExecutorTarget(settings.dynamic(), settings.backend());
    shuffle = new SplittableRandom(app.id().hashCode());
    tick = context.newTimer(this::adjustExecutors);
    registration =
        context.newTimer(
            () -> {
              register();
              context.update();
            });
  }

  public int executors() {
    return executors.count();
  }

  public long targetExecutors() {
    return target.value();
  }

  /** Returns the number of tasks that wait or run. */
  public long unfinishedTasks() {
    return dag.unfinishedTasks();
  }

  /** Returns how many executors dynamic allocation needs for those. */
  public long neededExecutors() {
    return settings.executorsFor(dag.unfinishedTasks());
  }

  public List<Container> idleExecutors() {
    return executors.idle().stream().map(executor -> executor.container).toList();
  }

  @Override
  public int kinds() {
    return 1;
  }

  /** Executors run in the partition of the first stage. */
  @Override
  public ContainerKind kind(int number) {
    if (executorKind == null) {
      String label = app.stages().isEmpty() ? null : app.stages().get(0).label();
      executorKind =
          new ContainerKind(
              EXECUTOR, "executor", new SparkContainers(settings.conf()).executor(), label);
    }
    return executorKind;
  }

  @Override
  public long containersWanted(int kind) {
    return stopped ? 0 : Math.max(0, target.value() - executors.count());
  }

  @Override
  public MasterTiming timing() {
    return timing;
  }

  @Override
  public void start() {
    registeredMs = Math.min(registeredMs, context.nowMs() + timing.startupMs());
    register();
  }

  @Override
  public void stageOpened(Stage stage) {
    if (!stage.finished()) {
      target.stageSubmitted();
    }
    dag.submit(stage);
  }

  @Override
  public void containerStarted(Container container) {
    executors.launch(container, context.nowMs());
    register();
  }

  @Override
  public void containerLost(Container container) {
    SparkExecutor executor = SparkExecutor.in(container);
    executors.remove(executor);
    dag.executorLost(executor);
    context.demandChanged(EXECUTOR);
  }

  /** A node with an executor is dealt with when that is lost. */
  @Override
  public void nodeLeft(Node node) {
    if (!stopped
        && settings.shuffleKeeper() == SparkSettings.ShuffleKeeper.NODE
        && executors.forget(node)) {
      long before = dag.unfinishedTasks();
      dag.outputLost();
      if (dag.unfinishedTasks() > before) {
        // The scheduler has yet to hear of the node, so the driver acts a moment later.
        registration.set(registration.earliestMs(context.nowMs()));
      }
    }
  }

  @Override
  public void taskFinished(Task task) {
    SparkExecutor executor = SparkExecutor.in(task.container());
    executors.taskFinished(executor, task, context.nowMs());
    dag.taskFinished(task, executor);
  }

  @Override
  public void schedule() {
    if (stopped) {
      return;
    }
    if (stages.allFinished()) {
      stopExecutors();
      return;
    }
    dealTasks();
    target.noteBacklog(dag.hasRunnableTask(), context.nowMs());
    planTick();
  }

  @Override
  public @Nullable String failure() {
    return dag.failure();
  }

  @Override
  public void stop() {
    stopped = true;
    tick.set(Scenario.NEVER);
    registration.set(Scenario.NEVER);
  }

  /** Gives one task to each executor with a free slot in turn. */
  private void dealTasks() {
    if (!dag.hasRunnableTask() || executors.nextWithFreeSlot(0) == null) {
      return;
    }
    int firstId =
        settings.backend() == SchedulerBackend.MESOS
            ? 0
            : shuffle.nextInt(executors.everLaunched());
    SparkExecutor executor = executors.nextWithFreeSlot(firstId);
    while (executor != null && dag.hasRunnableTask()) {
      executors.taskStarted(executor, dag.runNext(executor));
      executor = executors.nextWithFreeSlot(executor.id + 1);
    }
  }

  /** Takes in the executors that have started, and lets user code begin once enough have. */
  private void register() {
    long nowMs = context.nowMs();
    executors.registerDue(nowMs);
    long beginMs = stages.hasBegun() ? Scenario.NEVER : userCodeBeginMs();
    if (beginMs <= nowMs) {
      stages.begin(nowMs);
      beginMs = Scenario.NEVER;
    }
    registration.set(Math.min(beginMs, executors.nextRegistrationMs()));
  }

  /**
   * Mirrors {@code CoarseGrainedSchedulerBackend.isReady}, unless more executors register first.
   */
  private long userCodeBeginMs() {
    long expected = target.value() == AppConf.UNBOUNDED ? 0 : target.value();
    if (executors.registered() >= (double) expected * settings.registeredRatio()) {
      return registeredMs;
    }
    // A driver on a client has been waiting since it submitted the application.
    long sinceMs =
        settings.backend() == SchedulerBackend.YARN_CLIENT ? app.submitMs() : registeredMs;
    return Math.max(registeredMs, sinceMs + settings.registeredWaitMs());
  }

  /** Mirrors {@code ExecutorAllocationManager.schedule}. */
  private void adjustExecutors() {
    long nowMs = context.nowMs();
    List<SparkExecutor> timedOut = mayKillExecutor() ? executors.timedOut(nowMs) : List.of();
    if (!timedOut.isEmpty()) {
      target.stopHolding();
    }
    long before = target.value();
    target.adjust(neededExecutors(), executors.registered(), nowMs);
    if (target.value() != before) {
      context.demandChanged(EXECUTOR);
      context.heartbeatNow();
      timedOut = executors.timedOut(nowMs);
    }
    for (SparkExecutor executor : timedOut) {
      if (mayKillExecutor()) {
        executors.remove(executor);
        context.releaseAtHeartbeat(executor.container);
      }
    }
    planTick();
  }

  private boolean mayKillExecutor() {
    return target.isHeld() || executors.registered() > target.value();
  }

  /** Sets the timer to the first tick at which dynamic allocation can change something. */
  private void planTick() {
    if (settings.dynamic().enabled()) {
      long timeoutMs = mayKillExecutor() ? executors.firstTimeoutMs() : Scenario.NEVER;
      long dueMs = everyTick ? 0 : Math.min(target.nextChangeMs(neededExecutors()), timeoutMs);
      long earliestMs = Math.max(registeredMs, tick.earliestMs(context.nowMs()));
      tick.set(ExecutorTarget.tickFrom(Math.max(earliestMs, dueMs), registeredMs));
    }
  }

  private void stopExecutors() {
    stop();
    for (SparkExecutor executor : executors.all()) {
      executors.remove(executor);
      context.release(executor.container);
    }
    context.demandChanged(EXECUTOR);
    if (settings.cores() != SparkSettings.ANY_CORES) {
      SparkLogLimits.warn(
          app,
          settings.conf(),
          executors.mostRegistered(),
          settings.slots(settings.cores()),
          warnings);
    }
  }
}
