package headroom.traces.generate;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import headroom.traces.io.InputLimits;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives applications more data. Each stage's work grows by the factor: as more tasks where the data
 * decides their number, and as longer ones where a setting does.
 */
public final class LargerJobs {
  /** So that 1.1 times 10 tasks are 11, whatever the last digit of the product. */
  private static final double ROUNDING_ERROR = 1e-9;

  private final AppSpec app;
  private final AppFramework framework;
  private final double factor;

  private LargerJobs(AppSpec app, AppFramework framework, double factor) {
    this.app = app;
    this.framework = framework;
    this.factor = factor;
  }

  public static Workload of(Workload workload, GrowthFactors factors, Scenario scenario) {
    if (factors.changesNothing()) {
      return workload;
    }
    Workload larger = workload.map(app -> grown(app, factors.of(app), scenario));
    return () -> {
      factors.refuseUnknownNames(workload);
      return larger.open();
    };
  }

  private static AppSpec grown(AppSpec app, GrowthFactors.ScopedFactor factor, Scenario scenario) {
    if (factor.value() == 1) {
      return app;
    }
    var job = new LargerJobs(app, AppFramework.of(app, scenario), factor.value());
    if (app.stages().stream().mapToLong(job::tasks).sum() > InputLimits.APP_TASKS) {
      throw factor
          .source()
          .invalid(
              "gives '%s' more than %s tasks, which is the limit"
                  .formatted(app.id(), Units.formatNumber(InputLimits.APP_TASKS)),
              "use a smaller factor");
    }
    AppSpec larger = job.grown();
    // Its recorded times were those of a smaller job.
    return app.recorded() == null
        ? larger
        : ImportMark.withRecordedDurations(larger.withRecorded(null));
  }

  private AppSpec grown() {
    MasterSpec master = app.master();
    AppSpec larger =
        app.withWork(
            new MasterSpec(master.size(), master.label(), timetableMs(master.minDurationMs())),
            app.stages().stream()
                .map(stage -> stage.withTimes(durations(stage), timetableMs(stage.delayMs())))
                .toList());
    return framework == AppFramework.SPARK ? withLargerNeeds(larger) : larger;
  }

  /** Recorded executors come and go by a timetable, all of which gets longer. */
  private long timetableMs(long ms) {
    return ImportMark.RECORDED_EXECUTORS.isOn(app) ? longer(ms, factor) : ms;
  }

  /** It rounds down, and the tasks share the rest: more data must not make them shorter. */
  private long tasks(StageSpec stage) {
    int count = stage.durations().count();
    return count == 0 || keepsItsTasks(stage)
        ? count
        : Math.max(1, (long) (count * factor + ROUNDING_ERROR));
  }

  /** Reduces and shuffle partitions are set for a job. Hive gives Tez its reducers by the data. */
  private boolean keepsItsTasks(StageSpec stage) {
    return ImportMark.RECORDED_EXECUTORS.isOn(app)
        || switch (framework) {
          case TASKS, TEZ -> false;
          case MAPREDUCE -> !stage.name().equals(app.stages().get(0).name());
          case SPARK -> readsShuffle(stage);
        };
  }

  private boolean readsShuffle(StageSpec stage) {
    List<Integer> reads = stage.spark().reads();
    return reads == null
        ? stage.after().stream()
            .anyMatch(earlier -> app.stages().get(earlier).spark().job() == stage.spark().job())
        : !reads.isEmpty();
  }

  private Durations durations(StageSpec stage) {
    Durations given = stage.durations();
    int count = (int) tasks(stage);
    if (count == 0) {
      return given;
    }
    if (given.isUniform()) {
      return Durations.uniform(count, longer(given.ms(0), factor * given.count() / count));
    }
    long[] durationsMs = new long[count];
    Arrays.setAll(durationsMs, task -> given.ms((int) ((long) task * given.count() / count)));
    double rest = factor * (double) given.totalMs() / (double) Arrays.stream(durationsMs).sum();
    return Durations.of(Arrays.stream(durationsMs).map(ms -> longer(ms, rest)).toArray());
  }

  /** The warnings that a cache or a task may no longer fit rest on these. */
  private AppSpec withLargerNeeds(AppSpec larger) {
    Map<String, String> conf = new TreeMap<>(app.conf());
    List<ConfKey> needs =
        app.stages().stream().anyMatch(this::readsShuffle)
            ? List.of(ConfKey.CACHE_NEEDS, ConfKey.TASK_MEMORY_USED)
            : List.of(ConfKey.CACHE_NEEDS);
    for (ConfKey need : needs) {
      conf.computeIfPresent(
          need.property(),
          (property, given) ->
              Math.round(factor * (double) AppConf.of(app).memoryMb(need, 0, 0)) + "m");
    }
    return larger.withConf(Collections.unmodifiableMap(conf));
  }

  private static long longer(long ms, double times) {
    return Math.min(InputLimits.TIME_MS, Math.round((double) ms * times));
  }
}
