package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Request;
import headroom.engine.conf.AppConf;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerPerTask;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.ResourceNames;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Launches each task as a Mesos task of its own, and suppresses offers while none waits. */
final class TaskFramework extends Framework {
  private final AppModel model = new ContainerPerTask(this);

  /** By stage. */
  private final NextLaunch[] launches;

  TaskFramework(MesosContext context, App app, Role role, FrameworkOptions options) {
    super(
        context,
        app,
        role,
        options,
        app.spec().stages().stream().anyMatch(stage -> ResourceNames.hasGpus(stage.size())));
    launches = new NextLaunch[stages.count()];
    Arrays.setAll(launches, this::launchOf);
    // Otherwise no filter of its own ever covers room for a waiting task.
    if (options.tasksPerOffer() != AppConf.UNBOUNDED
        || app.spec().stages().stream().anyMatch(TaskFramework::needsSpecialAgents)) {
      explainAlone();
    }
  }

  @Override
  public AppModel model() {
    return model;
  }

  @Override
  public void answer(List<Offer> offers) {
    for (Offer offer : offers) {
      offer.answer(fill(offer), options().refuseMs());
    }
    schedule();
  }

  @Override
  public NextLaunch nextLaunch() {
    return launches[stages.nextWithWaitingTask(0)];
  }

  @Override
  Request pendingRequest(int stage) {
    return launches[stage].request();
  }

  @Override
  void schedule() {
    super.schedule();
    if (!stages.hasWaitingTask()) {
      context.allocator().suppress(client);
    }
  }

  private OfferOutcome fill(Offer offer) {
    OfferOutcome outcome = stages.hasWaitingTask() ? OfferOutcome.CONSTRAINT : OfferOutcome.NO_WORK;
    Partition partition = context.partition(offer.agent());
    int launched = 0;
    for (int stage = stages.nextWithWaitingTask(0);
        stage >= 0;
        stage = stages.nextWithWaitingTask(stage + 1)) {
      NextLaunch next = launches[stage];
      if (next.partitions().contains(partition)) {
        outcome = OfferOutcome.TOO_SMALL;
        while (launched < options().tasksPerOffer()
            && next.absentResource().isEmpty()
            && next.request().size().fitsIn(offer.left())
            && model.containersWanted(stage) > 0) {
          model.containerStarted(launch(next.request(), offer));
          launched++;
        }
      }
    }
    return launched > 0 ? OfferOutcome.LAUNCHED : outcome;
  }

  private NextLaunch launchOf(int stage) {
    StageSpec spec = app.spec().stages().get(stage);
    Topology topology = cluster.topology();
    Map<String, Long> known = new TreeMap<>(spec.size().milliOthers());
    known.keySet().retainAll(topology.types().names());
    String absent = "";
    for (Map.Entry<String, Long> other : spec.size().milliOthers().entrySet()) {
      if (other.getValue() > 0 && !known.containsKey(other.getKey())) {
        absent = other.getKey();
      }
    }
    Resources size =
        topology
            .types()
            .convert(
                new Size(spec.size().memoryMb(), spec.size().milliVcores(), known),
                app.spec().location());
    Partition partition = topology.findPartition(Objects.requireNonNullElse(spec.label(), ""));
    return new NextLaunch(
        new Request(
            stage,
            spec.name(),
            size,
            spec.size(),
            partition == null ? topology.defaultPartition() : partition),
        partition == null ? List.of() : List.of(partition),
        absent);
  }

  private static boolean needsSpecialAgents(StageSpec stage) {
    return stage.label() != null || !stage.size().milliOthers().isEmpty();
  }
}
