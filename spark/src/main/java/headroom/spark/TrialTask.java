package headroom.spark;

import headroom.engine.api.Plugins;
import headroom.engine.input.InputException;
import headroom.engine.input.Warnings;
import headroom.planner.output.Folders;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.ScenarioSource;
import headroom.planner.run.SharedWorkloads;
import headroom.planner.run.StopRule;
import headroom.planner.run.Workloads;
import headroom.planner.sweep.Trial;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import headroom.spark.SentFiles.Sent;
import headroom.traces.scenario.LoadedScenario;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that an executor needs to run a trial.
 *
 * @param scenario a {@link ResolvedScenario} as JSON
 * @param tables whether the tables are wanted, and not only what verdicts need
 */
record TrialTask(
    String scenario,
    @Nullable Sent workload,
    List<Sent> plugins,
    boolean everyHeartbeat,
    boolean containers,
    boolean tables,
    List<StopRule> stops)
    implements Serializable {
  /** The trials on one executor share these, as those on one machine do. */
  private static final Workloads WORKLOADS = new SharedWorkloads();

  private static final Map<List<Path>, Plugins> PLUGINS = new ConcurrentHashMap<>();

  static TrialTask of(Trial trial, Function<Path, Sent> send) {
    RunSpec spec = trial.spec();
    Warnings warnings = new Warnings();
    LoadedScenario loaded = spec.resolve(warnings);
    Path workload = spec.workloads().file(loaded);
    return new TrialTask(
        new ResolvedScenario(loaded.scenario(), loaded.digests(), warnings.list()).toJson(),
        workload == null ? null : send.apply(workload),
        spec.plugins().jars().stream().map(send).toList(),
        spec.everyHeartbeat(),
        spec.containers(),
        trial.folder() != null,
        trial.stops());
  }

  /** Runs it. Only a fault of the machine is thrown, for Spark to try again elsewhere. */
  TrialReply run() throws IOException {
    try (TemporaryFolder folder = new TemporaryFolder()) {
      Runner.intoFolder(spec(), folder.path(), Progress.NONE, stops);
      List<Path> files =
          tables
              ? Folders.list(folder.path())
              : Stream.of(RunFolder.SUMMARY, RunFolder.LIMITS, ResultTable.APPS.fileName())
                  .map(folder.path()::resolve)
                  .toList();
      return TrialReply.Results.of(files);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (InputException mistake) {
      return new TrialReply.Refusal(
          mistake.location().file(),
          mistake.location().line(),
          mistake.problem(),
          mistake.remedy());
    } catch (RuntimeException bugOrStop) {
      return new TrialReply.Thrown(bugOrStop);
    }
  }

  private RunSpec spec() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Sent jar : plugins) {
      jars.add(jar.receive());
    }
    ScenarioSource source =
        ResolvedScenario.parse(scenario).withWorkload(workload == null ? null : workload.receive());
    return RunSpec.of(source, WORKLOADS)
        .withPlugins(PLUGINS.computeIfAbsent(jars, Plugins::from))
        .withEveryHeartbeat(everyHeartbeat)
        .withContainers(containers && tables);
  }
}
