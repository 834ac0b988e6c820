package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Size;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;
import headroom.models.apps.spark.SparkApp;
import headroom.models.apps.spark.SparkSettings;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.ResourceNames;
import headroom.models.mesos.config.SparkOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Spark in coarse-grained mode: Mesos runs only executors, and a {@link SparkApp} fills them. */
public final class CoarseGrainedSpark extends SparkFramework {
  private final SparkApp model;
  private final NextLaunch smallestExecutor;
  private final int gpuType;
  private final MutableResources held;

  /** A container of no size for each running task, which gives it a row in the tables. */
  private final Map<Task, Container> taskRows = new HashMap<>();

  CoarseGrainedSpark(
      MesosContext context, App app, Role role, FrameworkOptions options, SparkOptions spark) {
    super(context, app, role, options, spark);
    model =
        new SparkApp(app.spec(), this, spark.executors(), context.warnings(), context.everyTick());
    long milliCpus = Math.max((long) spark.executors().cores() * Size.MILLI, taskMilliCpus());
    smallestExecutor = new NextLaunch(executorRequest(milliCpus, 0), partitions, "");
    gpuType = ResourceNames.gpuType(cluster.topology().types());
    held = new MutableResources(cluster.topology().types().count());
  }

  @Override
  public SparkApp model() {
    return model;
  }

  /** Returns how many more cores {@code spark.cores.max} allows. */
  public long coresBelowCap() {
    return spark.coreCap() - held.vcores() / Size.MILLI;
  }

  public boolean atTarget() {
    return model.containersWanted(SparkApp.EXECUTOR) == 0;
  }

  @Override
  public void answer(List<Offer> offers) {
    long refuseMs = FrameworkOptions.DEFAULT_REFUSAL_MS;
    if (atTarget()) {
      offers.forEach(offer -> offer.answer(OfferOutcome.EXECUTOR_TARGET, refuseMs));
      return;
    }
    List<Offer> admitted = admitted(offers);
    launchInTurn(admitted, this::launchExecutor);
    for (Offer offer : admitted) {
      if (!offer.used().isZero()) {
        offer.answer(OfferOutcome.LAUNCHED, refuseMs);
      } else if (coresBelowCap() == 0) {
        offer.answer(OfferOutcome.MAX_CORES, spark.maxCoresRefuseMs());
      } else {
        offer.answer(atTarget() ? OfferOutcome.EXECUTOR_TARGET : OfferOutcome.TOO_SMALL, refuseMs);
      }
    }
    schedule();
  }

  @Override
  public NextLaunch nextLaunch() {
    return smallestExecutor;
  }

  /** As in Spark, a higher target does not revive offers. */
  @Override
  public void demandChanged(int kind) {
    cluster.schedulerStateChanged();
  }

  @Override
  public Task run(Stage stage, Container executor, long extraMs) {
    Container row = cluster.startInside(executor, taskRequests[stage.index()]);
    Task task = super.run(stage, executor, extraMs);
    taskRows.put(task, row);
    return task;
  }

  @Override
  public void kill(Task task) {
    endRow(task, Outcome.LOST);
    super.kill(task);
  }

  @Override
  public void taskFinished(Task task) {
    endRow(task, Outcome.FINISHED);
    super.taskFinished(task);
  }

  /** A task's row ends when the task is killed, with its executor. */
  @Override
  public void containerLost(Container container) {
    if (container.request().isMaster()) {
      super.containerLost(container);
    }
  }

  @Override
  void free(Container executor, Outcome outcome) {
    super.free(executor, outcome);
    held.subtract(executor.size());
    // Executors that end with their application cause no round.
    if (!stages.allFinished()) {
      context.allocator().revive(client);
    }
  }

  private void endRow(Task task, Outcome outcome) {
    cluster.release(Objects.requireNonNull(taskRows.remove(task)), outcome);
  }

  private boolean launchExecutor(Offer offer) {
    Resources left = offer.left();
    long mostCores = Math.min(left.vcores() / Size.MILLI, coresBelowCap());
    long cores =
        spark.executors().cores() == SparkSettings.ANY_CORES
            ? mostCores
            : spark.executors().cores();
    if (cores == 0 || cores > mostCores || left.memoryMb() < spark.executorMb() || atTarget()) {
      return false;
    }
    long gpus =
        gpuType < 0
            ? 0
            : Math.min(
                left.get(gpuType) / Size.MILLI, spark.maxGpus() - held.get(gpuType) / Size.MILLI);
    Container executor = launch(executorRequest(cores * Size.MILLI, gpus), offer);
    held.add(executor.size());
    model.containerStarted(executor);
    return true;
  }
}
