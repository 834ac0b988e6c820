package headroom.planner.run;

import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.input.Setting;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Workload;
import headroom.traces.scenario.LoadedScenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a configuration means on a cluster, with all nodes present and nothing allocated.
 *
 * @param newQueues for each parent whose leaves submissions create, the first such leaf
 */
public record ConfiguredLimits(
    String scheduler,
    ResourceTypes types,
    List<QueueLimits> queues,
    List<QueueLimits> newQueues,
    List<Warning> warnings) {
  /** Works out the limits of each leaf queue, for that many active users in it. */
  public static ConfiguredLimits of(RunSpec spec, int activeUsers) {
    Warnings warnings = new Warnings();
    LoadedScenario loaded = spec.resolve(warnings);
    // Mesos's roles need no declaring, so a workload, if there is one, may name more.
    Path file = loaded.workload();
    Workload workload =
        file == null || !Files.exists(file)
            ? Workload.of(List.of())
            : () -> spec.workloads().open(loaded, true).apps().open();
    if (file != null
        && Files.exists(file)
        && loaded.scenario().options().all().stream()
            .map(Setting::name)
            .anyMatch(GrowthKey::isScoped)) {
      // The load changes no limit, but a misspelt name is refused here as in a run.
      new GrownLoad(loaded.scenario(), spec.plugins()).of(workload).open().close();
    }
    var simulation =
        new Simulation(
            new RunInput(loaded.scenario(), workload, spec.plugins(), warnings, false),
            new ResultSink() {});
    List<QueueLimits> queues = simulation.limits(activeUsers);
    return new ConfiguredLimits(
        loaded.scenario().scheduler().value(),
        simulation.cluster().topology().types(),
        queues,
        simulation.limitsOfNewQueues(activeUsers),
        warnings.list());
  }
}
