package headroom.planner.run;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Workload;
import headroom.traces.scenario.LoadedScenario;
import headroom.traces.workload.OutOfOrderException;
import headroom.traces.workload.WorkloadFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Where runs get their applications: from the scenario's file each time, or from memory. */
public interface Workloads {
  /**
   * A workload for one run.
   *
   * @param digests of its file, by name; asked for after a pass
   * @param warnings complete after a pass
   */
  record Source(Workload apps, Supplier<Map<String, String>> digests, Warnings warnings) {}

  /**
   * Returns the workload of a scenario. Unless {@code sorted} is asked for, reading it may throw an
   * {@link OutOfOrderException}.
   */
  Source open(LoadedScenario scenario, boolean sorted);

  /** Returns workloads that are read as they are needed. */
  static Workloads streamed() {
    return (scenario, sorted) -> {
      Path path = scenario.workload();
      if (path == null) {
        throw new InputException(
            Location.of(scenario.scenario().scheduler().location().file()),
            "the scenario names no workload",
            "add 'workload: FILE'; 'headroom import' and 'headroom generate' make such files");
      }
      Warnings warnings = new Warnings();
      WorkloadFile file =
          sorted ? WorkloadFile.sorted(path, warnings) : WorkloadFile.streaming(path, warnings);
      return new Source(
          file, () -> Map.of(String.valueOf(path.getFileName()), file.digest()), warnings);
    };
  }

  /** Returns these applications, which are in order, whatever the scenario names. */
  static Workloads of(List<AppSpec> apps) {
    return (scenario, sorted) -> new Source(Workload.of(apps), Map::of, new Warnings());
  }
}
