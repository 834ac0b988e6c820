package headroom.planner.advise;

import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.fair.config.FairSettings;
import headroom.planner.run.PreparedRun;
import headroom.planner.run.RunSpec;
import headroom.traces.generate.ResizedTasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Derives changes in the applications themselves: sizes that tile the nodes, and Spark's
 * properties.
 */
final class ApplicationChanges {
  /** A size or a queue with less than this share of the work is not worth a run. */
  private static final double NOTABLE = 0.1;

  /** Tasks are unlikely to live in less than this share of what they ask for. */
  private static final double LEAST_SHARE_KEPT = 0.75;

  /** A remainder of a node below this share is no waste. */
  private static final double WASTE = 0.1;

  private static final String TILING = "containers that do not divide the nodes";
  private static final String IDLE_EXECUTORS = "idle executors";

  private final Scenario scenario;
  private final Size node;
  private final long stepMb;
  private final SortedMap<Long, Double> workByTaskMb = new TreeMap<>();
  private final SortedMap<String, SparkQueue> sparkByQueue = new TreeMap<>();
  private double work;

  /** The Spark applications of one queue. A property for the queue reaches all of them. */
  private static final class SparkQueue {
    final SparkContainers first;
    boolean sameExecutors = true;
    boolean anyStatic;
    boolean anyDynamic;
    double work;

    SparkQueue(SparkContainers first) {
      this.first = first;
    }
  }

  /** Reads the workload once. */
  ApplicationChanges(RunSpec spec) {
    RunInput input = new PreparedRun(spec, true).input();
    scenario = input.scenario();
    node =
        Collections.max(
                scenario.nodes(),
                Comparator.comparingLong(group -> group.count() * group.size().memoryMb()))
            .size();
    ResourceTypes types = new Simulation(input, new ResultSink() {}).cluster().topology().types();
    stepMb =
        switch (scenario.scheduler().value()) {
          case "mesos" -> 1;
          case "fair" -> FairSettings.read(scenario.properties(), types).increment().memoryMb();
          default ->
              Math.max(
                  1,
                  scenario
                      .properties()
                      .longValue(Candidates.MINIMUM_MB, Candidates.DEFAULT_STEP_MB));
        };
    input.workload().forEach(this::count);
  }

  List<ProposedChange> all() {
    List<ProposedChange> changes = new ArrayList<>();
    String resized =
        workByTaskMb.entrySet().stream()
            .filter(size -> size.getValue() >= NOTABLE * work)
            .flatMap(
                size -> tilingMb(size.getKey()).stream().mapToObj(mb -> size.getKey() + ":" + mb))
            .collect(Collectors.joining(","));
    if (!resized.isEmpty() && scenario.options().find(ResizedTasks.OPTION).isEmpty()) {
      changes.add(ProposedChange.of(Map.of(ResizedTasks.OPTION, resized), TILING));
    }
    sparkByQueue.forEach(
        (queue, spark) -> {
          if (spark.work >= NOTABLE * work) {
            addSpark(changes, "queue." + queue + ".", spark);
          }
        });
    return changes;
  }

  private void count(AppSpec app) {
    SparkQueue spark = null;
    if (SparkContainers.hasExecutors(app) && !scenario.scheduler().value().equals("mesos")) {
      var containers = new SparkContainers(AppConf.of(app));
      spark = sparkByQueue.computeIfAbsent(app.queue(), queue -> new SparkQueue(containers));
      spark.sameExecutors &=
          containers.executor().equals(spark.first.executor())
              && containers.heapMb() == spark.first.heapMb();
      boolean dynamic = AppConf.of(app).flag(ConfKey.DYNAMIC, false);
      spark.anyDynamic |= dynamic;
      spark.anyStatic |= !dynamic;
    }
    for (StageSpec stage : app.stages()) {
      double taskMs = (double) stage.durations().totalMs();
      work += taskMs;
      if (spark == null) {
        workByTaskMb.merge(stage.size().memoryMb(), taskMs, Double::sum);
      } else {
        spark.work += taskMs;
      }
    }
  }

  private void addSpark(List<ProposedChange> changes, String prefix, SparkQueue spark) {
    if (spark.sameExecutors) {
      SparkContainers executors = spark.first;
      long besideMb = executors.offHeapMb() + executors.pysparkMb();
      tilingMb(executors.executor().memoryMb())
          .ifPresent(
              mb -> {
                long heapMb = mb - mb % 64;
                while (heapMb > 0 && heapMb + executors.overheadMb(heapMb) + besideMb > mb) {
                  heapMb -= 64;
                }
                changes.add(
                    ProposedChange.of(
                        Map.of(prefix + ConfKey.EXECUTOR_MEMORY.property(), heapMb + "m"), TILING));
              });
      tiling(executors.executor().milliVcores() / Size.MILLI, node.milliVcores() / Size.MILLI, 1)
          .ifPresent(
              cores ->
                  changes.add(
                      ProposedChange.of(
                          Map.of(prefix + ConfKey.EXECUTOR_CORES.property(), String.valueOf(cores)),
                          TILING)));
    }
    if (spark.anyStatic) {
      changes.add(
          ProposedChange.of(Map.of(prefix + ConfKey.DYNAMIC.property(), "true"), IDLE_EXECUTORS));
    }
    if (spark.anyDynamic) {
      changes.add(
          ProposedChange.of(
              Map.of(prefix + ConfKey.IDLE_TIMEOUT.property(), "15s"), IDLE_EXECUTORS));
    }
  }

  private OptionalLong tilingMb(long requestMb) {
    return tiling(requestMb, node.memoryMb(), stepMb);
  }

  /**
   * Returns the largest multiple of the step of which a node holds one more than of the request.
   */
  static OptionalLong tiling(long request, long node, long step) {
    long granted = Math.max(1, (request + step - 1) / step) * step;
    long smaller = node / (node / granted + 1) / step * step;
    boolean worthwhile =
        granted <= node
            && (double) (node - node / granted * request) >= WASTE * (double) node
            && smaller > 0
            && (double) smaller >= LEAST_SHARE_KEPT * (double) request;
    return worthwhile ? OptionalLong.of(smaller) : OptionalLong.empty();
  }
}
