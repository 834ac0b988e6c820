package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.Size;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.ResourceNames;
import headroom.models.mesos.config.SparkOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What Spark's two backends share. Neither ever suppresses offers. */
public abstract sealed class SparkFramework extends Framework
    permits FineGrainedSpark, CoarseGrainedSpark {
  final SparkOptions spark;

  /** The labels that its constraint admits. */
  final List<Partition> partitions;

  /** By stage: what Mesos is charged for a task. */
  final Request[] taskRequests;

  SparkFramework(
      MesosContext context, App app, Role role, FrameworkOptions options, SparkOptions spark) {
    super(context, app, role, options, spark.maxGpus() > 0);
    this.spark = spark;
    partitions =
        cluster.topology().partitions().stream()
            .filter(partition -> spark.constraint().admits(partition.name()))
            .toList();
    taskRequests = new Request[stages.count()];
    Arrays.setAll(
        taskRequests, stage -> request(stage, 0, spark.coarse() ? 0 : taskMilliCpus(), 0));
    explainAlone();
  }

  public final SparkOptions spark() {
    return spark;
  }

  /** A waiting task counts with the workload's memory, although it will take none. */
  @Override
  final Request pendingRequest(int stage) {
    return request(stage, app.spec().stages().get(stage).size().memoryMb(), taskMilliCpus(), 0);
  }

  final long taskMilliCpus() {
    return (long) spark.executors().taskCores() * Size.MILLI;
  }

  final Request executorRequest(long milliCpus, long wholeGpus) {
    return request(Request.MASTER, spark.executorMb(), milliCpus, wholeGpus);
  }

  /** Declines the offers that fail its constraint, and returns the others. */
  final List<Offer> admitted(List<Offer> offers) {
    List<Offer> admitted = new ArrayList<>(offers.size());
    for (Offer offer : offers) {
      if (partitions.contains(context.partition(offer.agent()))) {
        admitted.add(offer);
      } else {
        offer.answer(OfferOutcome.CONSTRAINT, spark.unmetConstraintRefuseMs());
      }
    }
    return admitted;
  }

  /** Launches on each offer in turn, and repeats with those on which that succeeded. */
  static void launchInTurn(List<Offer> offers, Predicate<Offer> launchOne) {
    Deque<Offer> line = new ArrayDeque<>(offers);
    for (Offer offer = line.poll(); offer != null; offer = line.poll()) {
      if (launchOne.test(offer)) {
        line.add(offer);
      }
    }
  }

  private Request request(int stage, long memoryMb, long milliCpus, long wholeGpus) {
    ResourceTypes types = cluster.topology().types();
    Size size =
        new Size(
            memoryMb,
            milliCpus,
            wholeGpus == 0
                ? Map.of()
                : Map.of(types.names().get(ResourceNames.gpuType(types)), wholeGpus * Size.MILLI));
    Partition partition =
        partitions.stream()
            .filter(admitted -> admitted.nodes() > 0)
            .findFirst()
            .orElse(cluster.topology().defaultPartition());
    return new Request(
        stage,
        stage == Request.MASTER ? "executor" : app.spec().stages().get(stage).name(),
        types.convert(size, app.spec().location()),
        size,
        partition);
  }
}
