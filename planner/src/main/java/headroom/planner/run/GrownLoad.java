package headroom.planner.run;

import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.api.Plugins;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Workload;
import headroom.traces.generate.Growth;
import headroom.traces.generate.GrowthFactors;
import headroom.traces.generate.LargerJobs;
import headroom.traces.generate.ResizedTasks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the options that resample a workload, or make it larger. */
final class GrownLoad {
  private final Scenario scenario;
  private final Plugins plugins;

  /** A run that never starts, whose scheduler places applications. Few runs need one. */
  private @Nullable Simulation placement;

  GrownLoad(Scenario scenario, Plugins plugins) {
    this.scenario = scenario;
    this.plugins = plugins;
  }

  Workload of(Workload given) {
    Settings options = scenario.options();
    Workload larger =
        LargerJobs.of(
            ResizedTasks.applyTo(given, options), factors(GrowthKey.LARGER_JOBS), scenario);
    Workload moved =
        options
            .find(Growth.RESAMPLE)
            .map(seed -> Growth.resample(larger, seed.asLong()))
            .orElse(larger);
    return Growth.scale(moved, factors(GrowthKey.MORE_JOBS), options.longValue("seed", 0));
  }

  private GrowthFactors factors(GrowthKey key) {
    return new GrowthFactors(key, scenario.options(), this::queuePath);
  }

  private String queuePath(AppSpec app) {
    if (placement == null) {
      var input = new RunInput(scenario, Workload.of(List.of()), plugins, new Warnings(), false);
      placement = new Simulation(input, new ResultSink() {});
    }
    return placement.intendedQueue(app);
  }
}
