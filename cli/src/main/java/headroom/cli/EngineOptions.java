package headroom.cli;

import headroom.engine.api.Plugins;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.SweepEngine;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The flag that says where the runs of a sweep are made. */
final class EngineOptions {
  private static final Location FLAG = Location.of("--engine");

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "Where the runs are made: local (the default), or spark under spark-submit.")
  private String name = "local";

  /** Does some work with a sweep, under a progress bar. */
  <T> T sweep(Plugins plugins, Function<Sweep, T> work) {
    if (name.equals("spark")
        && plugins.all(SweepEngine.class).stream()
            .noneMatch(engine -> engine.name().equals(name))) {
      throw new InputException(
          FLAG,
          "this package holds no Spark",
          "start the same command with spark-submit and headroom-spark.jar, as docs/spark.md shows");
    }
    try (SweepEngine engine = plugins.named(SweepEngine.class, new Setting("engine", name, FLAG))) {
      return ProgressBars.duringSweep(progress -> work.apply(new Sweep(engine, progress)));
    }
  }
}
