package headroom.planner.run;

import headroom.engine.Simulation;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.AppSpec;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.RunStatistics;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunWriter;
import headroom.traces.workload.OutOfOrderException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Runs a simulation into memory or into tables. */
public final class Runner {
  private Runner() {}

  /** Runs for the statistics alone. */
  public static Summary summary(RunSpec spec) {
    return inOrder(spec, run -> inMemory(run, false, List.of())).summary();
  }

  /** Runs for the statistics and for what became of each application. */
  public static RunResult inMemory(RunSpec spec) {
    return inMemory(spec, List.of());
  }

  /** Does the same, unless a rule ends it with a {@link RunStoppedException}. */
  public static RunResult inMemory(RunSpec spec, List<StopRule> stops) {
    return inOrder(spec, run -> inMemory(run, true, stops));
  }

  private static RunResult inMemory(PreparedRun run, boolean keepsApps, List<StopRule> stops) {
    Map<Integer, AppOutcome> byNumber = new TreeMap<>();
    var statistics = new RunStatistics(keepsApps ? byNumber::put : (number, app) -> {});
    RunEnd end = new Simulation(run.input(), stopping(statistics, stops)).run();
    return new RunResult(
        statistics.summary(run.sources()), end.limits(), List.copyOf(byNumber.values()));
  }

  /** Writes the tables straight into a folder. */
  public static RunResult intoFolder(RunSpec spec, Path folder, Progress progress) {
    return intoFolder(spec, folder, progress, List.of());
  }

  /** Does the same, unless a rule ends it with a {@link RunStoppedException}. */
  public static RunResult intoFolder(
      RunSpec spec, Path folder, Progress progress, List<StopRule> stops) {
    return inOrder(
        spec,
        run -> {
          try (RunWriter writer = new RunWriter(folder, spec.containers())) {
            ResultSink sink =
                progress.equals(Progress.NONE) ? writer : new ProgressSink(writer, progress);
            RunEnd end = new Simulation(run.input(), stopping(sink, stops)).run();
            return new RunResult(writer.finish(run.sources()), end.limits(), List.of());
          }
        });
  }

  /** Returns the number of applications that a run will submit, by a pass over the workload. */
  public static long countApps(RunSpec spec) {
    return survey(spec, Collectors.counting());
  }

  /** Collects something from the applications that a run will submit, without running it. */
  public static <A, R> R survey(RunSpec spec, Collector<AppSpec, A, R> collector) {
    return inOrder(
        spec,
        run -> {
          A collected = collector.supplier().get();
          run.input().workload().forEach(app -> collector.accumulator().accept(collected, app));
          return collector.finisher().apply(collected);
        });
  }

  private static ResultSink stopping(ResultSink sink, List<StopRule> stops) {
    return stops.isEmpty() ? sink : new StoppingSink(sink, stops);
  }

  /** Nearly all workloads are in order, so it is cheaper to start again than to check first. */
  private static <T> T inOrder(RunSpec spec, Function<PreparedRun, T> work) {
    try {
      return work.apply(new PreparedRun(spec, false));
    } catch (OutOfOrderException e) {
      return work.apply(new PreparedRun(spec, true));
    }
  }
}
