package headroom.planner.run;

import headroom.engine.api.Plugins;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.TimingShift;
import headroom.engine.work.ContentionSettings;
import headroom.reports.format.Json;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import headroom.traces.generate.EstimatedShape;
import headroom.traces.scenario.LoadedScenario;
import headroom.traces.scenario.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides one run's tables.
 *
 * @param path where the scenario was read from; null if it was built in code
 * @param overrides as {@code --set} gives them; later ones win
 * @param command the command line that asked for it, which decides no table; empty if there is none
 * @param containers whether {@code containers.csv} is written
 */
public record RunSpec(
    @Nullable Path path,
    ScenarioSource source,
    List<Setting> overrides,
    Workloads workloads,
    Plugins plugins,
    boolean everyHeartbeat,
    boolean containers,
    String command) {

  public static RunSpec load(Path scenario) {
    return new RunSpec(
        scenario,
        ScenarioFile.read(scenario)::resolve,
        List.of(),
        new WorkloadFiles(),
        Plugins.builtIn(),
        false,
        true,
        "");
  }

  public static RunSpec of(ScenarioSource source, Workloads workloads) {
    return new RunSpec(null, source, List.of(), workloads, Plugins.builtIn(), false, true, "");
  }

  /** Adds overrides. Messages and explanations say that they come from {@code origin}. */
  public RunSpec with(Map<String, String> values, String origin) {
    List<Setting> all = new ArrayList<>(overrides);
    values.forEach((key, value) -> all.add(new Setting(key, value, Location.of(origin))));
    return new RunSpec(
        path, source, List.copyOf(all), workloads, plugins, everyHeartbeat, containers, command);
  }

  /** Returns the same run with each other shape that an estimate may have had. */
  public List<RunSpec> withOtherEstimatedShapes() {
    return EstimatedShape.of(scenario().options()).others().stream()
        .map(shape -> with(Map.of(EstimatedShape.OPTION, shape.label()), "the range"))
        .toList();
  }

  /** Returns the same run under so many shifts of timing, none of which is its own. */
  public List<RunSpec> withTimingShifts(int count) {
    int own = TimingShift.of(scenario().options()).number();
    return IntStream.iterate(1, number -> number + 1)
        .filter(number -> number != own)
        .limit(count)
        .mapToObj(number -> with(Map.of(TimingShift.OPTION, String.valueOf(number)), "--shifts"))
        .toList();
  }

  /** Returns the same run with so many times the CPU use that it assumes. */
  public RunSpec withAssumedCpuTimes(double factor) {
    double assumed =
        Math.min(
            ContentionSettings.LARGEST_FACTOR, factor * ContentionSettings.assumedCpu(scenario()));
    return with(Map.of(ContentionSettings.ASSUMED_CPU, Json.compact(assumed)), "assumed use");
  }

  public RunSpec withWorkloads(Workloads others) {
    return new RunSpec(
        path, source, overrides, others, plugins, everyHeartbeat, containers, command);
  }

  public RunSpec withPlugins(Plugins others) {
    return new RunSpec(
        path, source, overrides, workloads, others, everyHeartbeat, containers, command);
  }

  public RunSpec withEveryHeartbeat(boolean every) {
    return new RunSpec(path, source, overrides, workloads, plugins, every, containers, command);
  }

  public RunSpec withContainers(boolean written) {
    return new RunSpec(
        path, source, overrides, workloads, plugins, everyHeartbeat, written, command);
  }

  public RunSpec withCommand(String line) {
    return new RunSpec(
        path, source, overrides, workloads, plugins, everyHeartbeat, containers, line);
  }

  /** Returns the same run with only some of its overrides. */
  RunSpec keeping(Predicate<Setting> kept) {
    return new RunSpec(
        path,
        source,
        overrides.stream().filter(kept).toList(),
        workloads,
        plugins,
        everyHeartbeat,
        containers,
        command);
  }

  /** Applies the overrides and reads the configuration files. */
  public LoadedScenario resolve(Warnings warnings) {
    return source.resolve(overrides, warnings);
  }

  /** Returns the names of the files that its run may write. */
  public List<String> resultFiles() {
    boolean makesOffers = scenario().scheduler().value().equals("mesos");
    List<String> names = new ArrayList<>(List.of(RunFolder.SUMMARY, RunFolder.LIMITS));
    for (ResultTable table : ResultTable.values()) {
      boolean written =
          switch (table) {
            case CONTAINERS -> containers;
            case OFFERS, OFFER_COUNTS -> makesOffers;
            case NODES -> scenario().hasChangingNodes();
            case COSTS -> scenario().nodes().stream().anyMatch(group -> group.price() != null);
            default -> true;
          };
      if (written) {
        names.add(table.fileName());
      }
    }
    return names;
  }

  /** Returns the scenario, without its warnings. */
  public Scenario scenario() {
    return resolve(new Warnings()).scenario();
  }
}
