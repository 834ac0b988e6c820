package headroom.traces.importers.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.DriverTimes;
import headroom.traces.importers.OwnLogs;
import headroom.traces.importers.Trace;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Maps the log of an application to its stages and tasks, with the properties by which a replay
 * gets executors for them. Where that cannot be done, it falls back on {@link ExecutorWaves}.
 */
final class SparkAppMapper {
  private final List<SparkLogAttempt> attempts;
  private final SparkLogAttempt first;
  private final Trace trace;
  private final List<SparkContainerSizes> sizes;
  private final List<Size> masterSizes;
  private final SparkStartUp startUp;

  private SparkAppMapper(List<SparkLogAttempt> attempts, Trace trace) {
    this.attempts = attempts;
    this.trace = trace;
    first = attempts.get(0);
    sizes = attempts.stream().map(attempt -> new SparkContainerSizes(attempt, trace)).toList();
    masterSizes = sizes.stream().map(SparkContainerSizes::master).toList();
    startUp = new SparkStartUp(first, sizes.get(0));
  }

  /** Returns one application for its attempts, which are in order of start. */
  static AppSpec application(List<SparkLogAttempt> attempts, Trace trace) {
    return new SparkAppMapper(attempts, trace).application();
  }

  private AppSpec application() {
    IntStream.range(0, attempts.size()).forEach(this::report);
    SparkProperties conf = first.conf();
    if (conf.masterIs("local")) {
      trace.assume("applications in local mode have only a master, of the driver's size");
    } else if (!conf.masterIs("yarn") && !conf.masterIs("mesos")) {
      trace.assume("applications that ran on neither YARN nor Mesos got the sizes of YARN");
    }
    List<StageTasks> ran =
        first.stages.inOrder().stream()
            .map(StageTasks::new)
            .filter(tasks -> !tasks.isEmpty())
            .toList();
    String obstacle = obstacleToTasks(ran);
    AppSpec app = obstacle == null ? withTasks(ran) : withRecordedExecutors(obstacle);
    SparkLogAttempt last = attempts.get(attempts.size() - 1);
    boolean isWhole =
        last.finished() && attempts.stream().noneMatch(attempt -> attempt.lacksEvents);
    return Apps.prioritised(
        isWhole
            ? Apps.recorded(app, startUp.recordedStartMs(), last.endMs())
            : ImportMark.withRecordedDurations(app),
        conf.values().whole("spark.yarn.priority", 0));
  }

  /** Returns what keeps the tasks from being replayed, to follow "applications". */
  private @Nullable String obstacleToTasks(List<StageTasks> ran) {
    Collection<LoggedExecutor> executors = first.executors.values();
    if (attempts.size() > 1) {
      return "with several attempts run them one after the other, and";
    } else if (first.lacksEvents) {
      return "whose logs lack events";
    } else if (first.stages.areTooMany()) {
      return "with over a million tasks or 10,000 stages";
    } else if (ran.isEmpty() || executors.isEmpty()) {
      return "without tasks in their log";
    } else if (first.conf().values().text("spark.mesos.coarse", "").equalsIgnoreCase("false")) {
      return "in Mesos's fine-grained mode";
    } else if (executors.stream().anyMatch(executor -> executor.profile != 0)
        || executors.stream().map(executor -> executor.cores).distinct().count() > 1) {
      return "with executors of several sizes";
    }
    return null;
  }

  private AppSpec withTasks(List<StageTasks> ran) {
    trace.note(
        "Spark's tasks run in executors, whose idle time is in 'Read' but not in 'Written'. A replay adds it back.");
    Size executor = sizes.get(0).executor(first.executors.values().iterator().next());
    Map<String, String> properties = DriverProperties.of(first, trace);
    properties.putAll(sizes.get(0).properties(executor));
    if (!executor.milliOthers().containsKey(Apps.GPU)) {
      properties.remove(ConfKey.TASK_GPUS.property());
    }
    AppConf conf = AppConf.of(properties, first.location);
    long taskCores =
        Math.min(conf.count(ConfKey.TASK_CPUS, 1, 1), executor.milliVcores() / Size.MILLI);
    properties.computeIfPresent(
        ConfKey.TASK_CPUS.property(), (key, set) -> Long.toString(taskCores));
    long slots =
        Math.max(
            1, new SparkContainers(conf).slots(executor.milliVcores() / Size.MILLI, taskCores));

    long lagMs = startUp.firstTaskLagMs(ran);
    long firstRequestMs =
        new SparkContainers(conf).initialExecutors() > 0
            ? first.driverReadyMs()
            : ran.get(0).stage.submittedMs;
    putTime(properties, ConfKey.MASTER_STARTUP, startUp.masterStartupMs());
    putTime(
        properties, ConfKey.EXECUTOR_STARTUP, startUp.executorStartupMs(firstRequestMs) + lagMs);
    putTime(properties, ConfKey.EXECUTOR_WARM_UP, StageTasks.separateWarmUps(ran, slots));
    ObservedLimits.addTo(properties, first, ran, slots);
    OwnLogs.of(trace).describeNext(driverTimes(lagMs));

    Size task = new SparkContainers(conf).slot(taskCores);
    var mapper = new SparkStageMapper(first, task, startUp.userCodeBeginMs(conf, lagMs));
    return application(0, mapper.map(ran, trace))
        .withFramework(SparkContainers.FRAMEWORK, Collections.unmodifiableMap(properties));
  }

  private AppSpec withRecordedExecutors(String obstacle) {
    var waves = new ExecutorWaves(trace);
    IntStream.range(0, attempts.size())
        .forEach(each -> waves.add(attempts.get(each), sizes.get(each)));
    AppSpec app = application(waves.elapsedMs(), waves.stages());
    if (waves.stages().isEmpty()) {
      return app;
    }
    trace.assume(
        "applications "
            + obstacle
            + " keep the recorded length of each executor, whatever they are given");
    return ImportMark.RECORDED_EXECUTORS.set(app, true);
  }

  private AppSpec application(long stayMs, List<StageSpec> stages) {
    SparkProperties conf = first.conf();
    String queueKey = conf.masterIs("mesos") ? "spark.mesos.role" : "spark.yarn.queue";
    return AppSpec.of(
        first.appId,
        first.startMs,
        conf.values().text(queueKey, Apps.DEFAULT),
        first.user,
        new MasterSpec(
            masterSizes.get(0), conf.optional("spark.yarn.am.nodeLabelExpression"), stayMs),
        stages,
        first.location);
  }

  private DriverTimes driverTimes(long lagMs) {
    Collection<LoggedExecutor> executors = first.executors.values();
    return new DriverTimes(
        first.driverReadyMs(),
        first.endMs(),
        executors.stream().mapToLong(executor -> executor.containerNumber).toArray(),
        executors.stream().mapToLong(executor -> executor.addedMs + lagMs).toArray());
  }

  /** Counts what an attempt held, and what its log lacks. */
  private void report(int index) {
    SparkLogAttempt attempt = attempts.get(index);
    long lengthMs = attempt.endMs() - attempt.startMs;
    trace.total("application_ms", lengthMs);
    attempt.totals.forEach(trace::total);
    long heldMs = attempt.endMs() - new SparkStartUp(attempt, sizes.get(index)).recordedStartMs();
    trace.used(masterSizes.get(index), (double) heldMs);
    for (LoggedExecutor executor : attempt.executors.values()) {
      long executorMs = executor.lengthMs(attempt.endMs());
      Size size = sizes.get(index).executor(executor);
      trace.total("executors", 1);
      trace.total("executor_ms", executorMs);
      trace.total("executor_core_ms", executorMs * (size.milliVcores() / Size.MILLI));
      trace.used(size, (double) executorMs);
    }
    if (attempt.lacksEvents) {
      trace.dropFile(
          attempt.files.get(0),
          "sets of executors that are missing from logs which were compacted or have a gap",
          "import the ResourceManager's log too, which has every container");
    }
    if (!attempt.finished()) {
      trace.assume("logs without an end count up to their last event");
    }
  }

  private static void putTime(Map<String, String> properties, ConfKey key, long ms) {
    if (ms > 0) {
      properties.put(key.property(), DriverProperties.time(ms));
    }
  }
}
