package headroom.planner.search;

import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.input.InputException;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Topology;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.Workload;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.capacity.config.QueueTree;
import headroom.models.release.ValidSettings;
import headroom.planner.run.RunSpec;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The settings of a scenario that a search may vary, and which changes of them are valid. */
final class SearchSpace {
  private final RunSpec spec;
  private final Tunables tunables;
  private final ValidSettings valid;
  private final Predicate<String> fixed;

  /** Up to 3.3, Hadoop does not start if a queue's guarantee is above its maximum. */
  private final boolean boundsCapacities;

  /** The run is one of the scenario as it is. */
  SearchSpace(RunSpec spec, Summary run, Predicate<String> fixed) {
    this.fixed = fixed;
    this.spec = spec;
    RunInput input = withoutWork(spec);
    valid = ValidSettings.of(input.scenario());
    Topology topology = new Simulation(input, new ResultSink() {}).cluster().topology();
    tunables =
        switch (run.scheduler()) {
          case "capacity" -> new CapacityTunables(input, topology, run);
          case "fair" -> new FairTunables(input, topology, run);
          case "mesos" -> new MesosTunables(input.scenario(), run);
          default -> new Tunables(input.scenario(), run) {};
        };
    tunables.all.removeIf(
        tunable -> tunable.dimensions().stream().map(Tunable.Dimension::key).allMatch(fixed));
    boundsCapacities =
        run.scheduler().equals("capacity")
            && !valid.allows(QueueProperties.PREFIX + "root.any.capacity", "1w")
            && areCapacitiesWithinMaxima(input, topology);
  }

  /** Makes one of values that are not the scheduler's. */
  SearchSpace(RunSpec spec, Tunables tunables) {
    this.spec = spec;
    this.tunables = tunables;
    fixed = key -> false;
    valid = ValidSettings.of(spec.scenario());
    boundsCapacities = false;
  }

  List<Tunable> tunables() {
    return tunables.all;
  }

  List<Tunable.Dimension> dimensions() {
    return tunables.all.stream().flatMap(tunable -> tunable.dimensions().stream()).toList();
  }

  void move(Map<String, String> change, ToDoubleFunction<Tunable.Dimension> steps) {
    tunables.all.forEach(tunable -> tunable.move(change, steps));
  }

  /** Returns a copy of a change after an edit. */
  SortedMap<String, String> edited(Map<String, String> change, Consumer<Map<String, String>> edit) {
    SortedMap<String, String> copy = new TreeMap<>(change);
    edit.accept(copy);
    tunables.complete(copy);
    copy.keySet().removeIf(fixed);
    return copy;
  }

  RunSpec with(Map<String, String> change) {
    return spec.with(change, "advice");
  }

  /** Returns whether the scheduler would start with a change, on the user's release. */
  boolean isValid(Map<String, String> change) {
    try {
      RunInput input = withoutWork(with(change));
      Topology topology = new Simulation(input, new ResultSink() {}).cluster().topology();
      return valid.allows(change)
          && (!boundsCapacities || areCapacitiesWithinMaxima(input, topology));
    } catch (InputException refused) {
      return false;
    }
  }

  private static boolean areCapacitiesWithinMaxima(RunInput input, Topology topology) {
    return new QueueTree(input, topology)
        .queues().stream()
            .flatMap(queue -> topology.partitions().stream().map(queue::share))
            .allMatch(share -> share.absoluteCapacity() <= share.absoluteMaximumCapacity());
  }

  private static RunInput withoutWork(RunSpec spec) {
    return new RunInput(
        spec.scenario(), Workload.of(List.of()), spec.plugins(), new Warnings(), false);
  }
}
