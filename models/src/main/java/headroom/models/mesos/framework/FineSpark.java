package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.Reply;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.Conf;
import headroom.models.mesos.config.ConfKey;
import headroom.models.mesos.config.ResourceNames;
import headroom.models.mesos.config.SparkOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Spark in fine-grained mode: each task is a Mesos task, beside one executor on its agent. */
final class FineSpark extends Spark {
  private static final long REMAINDER_REFUSAL_MS = 1000;

  private final Set<Agent> agentsWithExecutor = new LinkedHashSet<>();
  private final Request executor;
  private final Need need;

  FineSpark(Surroundings surroundings, App app, Role role, Conf conf, SparkOptions options) {
    super(surroundings, app, role, conf, options);
    // The executor takes mesosExecutor.cores, not spark.task.cpus (SPARK-6350).
    executor = executor(options.fineExecutorMilliCpus(), 0);
    Request withFirstTask = executor(options.fineExecutorMilliCpus() + taskMilliCpus(), 0);
    need =
        new Need(
            withFirstTask,
            partitions,
            "",
            agentsWithExecutor,
            withFirstTask.size().minus(executor.size()));
  }

  @Override
  public void answer(List<Offer> offers) {
    List<Offer> admitted = admitted(offers);
    for (Offer offer : admitted) {
      offer.answer(
          stages.waiting() == 0 || hasRoom(offer) ? Reply.NO_WORK : Reply.TOO_SMALL,
          Conf.DEFAULT_REFUSAL_MS);
    }
    goRound(admitted, this::launchTask);
  }

  @Override
  public Need need() {
    return need;
  }

  @Override
  public ConfKey filterCause() {
    return ConfKey.COARSE;
  }

  @Override
  public Lever refusedRoom() {
    return new Lever(
        filterCause(), "In fine-grained mode Spark refuses an offer for up to 5 s.", List.of());
  }

  @Override
  public long heldIdle(int type) {
    return type == Resources.VCORES ? agentsWithExecutor.size() * executor.size().vcores() : 0;
  }

  @Override
  public Optional<Lever> lessIdle(int type) {
    ResourceTypes types = cluster.topology().types();
    long milliCpus = options.fineExecutorMilliCpus();
    return Optional.of(
        new Lever(
            ConfKey.FINE_EXECUTOR_CORES,
            "A fine-grained executor keeps its cores ("
                + ResourceNames.spell(types, type, milliCpus)
                + ") until its application ends.",
            List.of(ResourceNames.spell(types, type, milliCpus / 2), "0")));
  }

  @Override
  void react(boolean newWork) {
    if (newWork) {
      surroundings.allocator().revive(client);
    }
  }

  @Override
  void free(Container container, Outcome outcome) {
    super.free(container, outcome);
    if (container.request().isMaster()) {
      agentsWithExecutor.remove(surroundings.agent(container.node()));
    }
  }

  private boolean hasRoom(Offer offer) {
    return (agentsWithExecutor.contains(offer.agent()) ? need.onFoothold() : need.request().size())
        .fitsIn(offer.left());
  }

  private boolean launchTask(Offer offer) {
    if (stages.waiting() == 0 || !hasRoom(offer)) {
      return false;
    }
    if (agentsWithExecutor.add(offer.agent())) {
      cluster.start(launch(executor, offer));
    }
    startTask(launch(nextTask(), offer));
    offer.answer(Reply.LAUNCHED, REMAINDER_REFUSAL_MS);
    return true;
  }
}
