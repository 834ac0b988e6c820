package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.resources.Resources;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerPerTask;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.SparkOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Spark in fine-grained mode: each task is a Mesos task, beside one executor on its agent. */
public final class FineGrainedSpark extends SparkFramework {
  private static final long REMAINDER_REFUSAL_MS = 1000;

  private final AppModel model = new ContainerPerTask(this);
  private final Set<Agent> agentsWithExecutor = new LinkedHashSet<>();
  private final Request executor;
  private final NextLaunch executorAndTask;
  private final Resources taskSize;

  FineGrainedSpark(
      MesosContext context, App app, Role role, FrameworkOptions options, SparkOptions spark) {
    super(context, app, role, options, spark);
    // The executor takes mesosExecutor.cores, not spark.task.cpus (SPARK-6350).
    executor = executorRequest(spark.fineExecutorMilliCpus(), 0);
    Request both = executorRequest(spark.fineExecutorMilliCpus() + taskMilliCpus(), 0);
    executorAndTask = new NextLaunch(both, partitions, "");
    taskSize = both.size().minus(executor.size());
  }

  /** Returns the agents on which a task needs only its {@link #taskSize}. */
  public Set<Agent> agentsWithExecutor() {
    return agentsWithExecutor;
  }

  public Resources taskSize() {
    return taskSize;
  }

  @Override
  public AppModel model() {
    return model;
  }

  @Override
  public void answer(List<Offer> offers) {
    List<Offer> admitted = admitted(offers);
    for (Offer offer : admitted) {
      offer.answer(
          !stages.hasWaitingTask() || hasRoom(offer)
              ? OfferOutcome.NO_WORK
              : OfferOutcome.TOO_SMALL,
          FrameworkOptions.DEFAULT_REFUSAL_MS);
    }
    launchInTurn(admitted, this::launchTask);
    schedule();
  }

  @Override
  public NextLaunch nextLaunch() {
    return executorAndTask;
  }

  /** The model knows only the containers of tasks. */
  @Override
  public void containerLost(Container container) {
    if (container.request().isMaster()) {
      free(container, Outcome.LOST);
      agentsWithExecutor.remove(context.agent(container.node()));
    } else {
      super.containerLost(container);
    }
  }

  private boolean hasRoom(Offer offer) {
    return (agentsWithExecutor.contains(offer.agent())
            ? taskSize
            : executorAndTask.request().size())
        .fitsIn(offer.left());
  }

  private boolean launchTask(Offer offer) {
    if (!stages.hasWaitingTask() || !hasRoom(offer)) {
      return false;
    }
    if (agentsWithExecutor.add(offer.agent())) {
      launch(executor, offer);
    }
    model.containerStarted(launch(taskRequests[stages.nextWithWaitingTask(0)], offer));
    offer.answer(OfferOutcome.LAUNCHED, REMAINDER_REFUSAL_MS);
    return true;
  }
}
