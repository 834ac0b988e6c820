package headroom.models.apps.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.apps.MasterTiming;
import java.util.List;

/**
 * How a Spark application gets and uses executors.
 *
 * @param conf the properties that the rest was read from
 * @param taskCores whole cores for each task
 * @param cores of each executor, or {@link #ANY_CORES}
 * @param extraCores cores that an executor fills with tasks, beyond those that it holds
 * @param gpuSlots the most tasks that an executor's GPUs allow
 * @param startupMs from an executor's launch until it has registered with the driver
 * @param warmUpMs how much longer a task takes on an executor that has not yet finished one
 * @param registeredRatio user code waits until this share of the first target has registered
 * @param registeredWaitMs but no longer than this
 */
public record SparkSettings(
    AppConf conf,
    SchedulerBackend backend,
    int taskCores,
    int cores,
    int extraCores,
    int gpuSlots,
    long startupMs,
    long warmUpMs,
    double registeredRatio,
    long registeredWaitMs,
    ShuffleKeeper shuffleKeeper,
    int stageAttempts,
    DynamicAllocation dynamic) {

  /** What shuffle output is lost with. */
  public enum ShuffleKeeper {
    EXECUTOR,
    /** The external shuffle service. */
    NODE,
    /** It is never lost. */
    NONE
  }

  /** Stands for an unset {@code spark.executor.cores}, with which Mesos's offers decide. */
  public static final int ANY_CORES = 0;

  /** Reads and checks the settings of an application under YARN. */
  public static SparkSettings onYarn(AppSpec app, Warnings warnings) {
    AppConf conf = AppConf.of(app);
    var backend =
        new SparkContainers(conf).clusterMode()
            ? SchedulerBackend.YARN_CLUSTER
            : SchedulerBackend.YARN_CLIENT;
    SparkSettings settings = read(conf, backend, app.stages());
    settings.check(app);
    DynamicAllocation dynamic = settings.dynamic;
    if ((dynamic.enabled() ? dynamic.maxExecutors() : dynamic.initialTarget()) == 0) {
      throw settings
          .setting(dynamic.enabled() ? ConfKey.MAX_EXECUTORS : ConfKey.EXECUTOR_INSTANCES, 0, app)
          .invalid(
              "leaves '" + app.id() + "' without executors, which Spark refuses",
              "allow 1 or more");
    }
    if (dynamic.enabled() && dynamic.initialTarget() > dynamic.maxExecutors()) {
      warnings.add(
          app.location(),
          "an application starts with more executors than its maxExecutors, which Spark refuses; here it starts with the maximum");
    }
    return settings;
  }

  /** Unless it is set, a task takes the vcores of the largest stage. */
  public static SparkSettings read(AppConf conf, SchedulerBackend backend, List<StageSpec> stages) {
    boolean onMesos = backend == SchedulerBackend.MESOS;
    long mostMilliCpus =
        stages.stream()
            .mapToLong(stage -> stage.size().milliVcores())
            .reduce(Size.MILLI, Math::max);
    int largestCores =
        (int) Math.min(AppConf.UNBOUNDED, (mostMilliCpus + Size.MILLI - 1) / Size.MILLI);

    // Spark on Mesos ignores the number of instances, but one that ran elsewhere relies on it.
    boolean takesAll =
        onMesos
            && conf.find(ConfKey.MASTER_URL)
                .map(url -> url.value().startsWith("mesos"))
                .orElse(true);
    return new SparkSettings(
        conf,
        backend,
        conf.count(ConfKey.TASK_CPUS, 1, largestCores),
        conf.count(ConfKey.EXECUTOR_CORES, 1, onMesos ? ANY_CORES : 1),
        onMesos ? conf.count(ConfKey.EXTRA_CORES, 0, 0) : 0,
        onMesos ? AppConf.UNBOUNDED : new SparkContainers(conf).gpuSlots(),
        conf.timeoutMs(ConfKey.EXECUTOR_STARTUP, 0),
        conf.timeoutMs(ConfKey.EXECUTOR_WARM_UP, 0),
        conf.number(ConfKey.REGISTERED_RATIO, 1, onMesos ? 0 : SparkContainers.REGISTERED_RATIO),
        conf.intervalMs(ConfKey.REGISTERED_WAIT, SparkContainers.REGISTERED_WAIT_MS),
        shuffleKeeper(conf, onMesos),
        conf.count(ConfKey.STAGE_ATTEMPTS, 1, 4),
        DynamicAllocation.read(conf, takesAll));
  }

  /** Throws if a value is wrong. */
  public static void check(AppConf conf, boolean onMesos) {
    read(conf, SchedulerBackend.YARN_CLIENT, List.of()).timing();
    if (!onMesos) {
      new SparkContainers(conf).executor();
    }
    new SchedulerPools(conf).named("");
  }

  /** Refuses what Spark would not start with. */
  public void check(AppSpec app) {
    if (cores != ANY_CORES && cores < taskCores) {
      throw setting(ConfKey.EXECUTOR_CORES, cores, app)
          .invalid(
              "is less than the " + taskCores + " cores that each task of '" + app.id() + "' takes",
              "raise it, or lower spark.task.cpus, which defaults to the largest stage's vcores");
    }
    if (gpuSlots == 0) {
      throw setting(ConfKey.EXECUTOR_GPUS, 0, app)
          .invalid(
              "is less than each task of '" + app.id() + "' takes",
              "raise it, or lower " + ConfKey.TASK_GPUS.property());
    }
    if (dynamic.enabled() && dynamic.minExecutors() > dynamic.maxExecutors()) {
      throw setting(ConfKey.MIN_EXECUTORS, 0, app)
          .invalid(
              "is above maxExecutors, " + dynamic.maxExecutors(),
              "lower it, or raise maxExecutors");
    }
  }

  /** Returns how many tasks an executor that holds so many cores runs at once. */
  long slots(long heldCores) {
    return Math.min(gpuSlots, (heldCores + extraCores) / taskCores);
  }

  /** Returns how many executors dynamic allocation needs for the tasks that wait or run. */
  long executorsFor(long tasks) {
    // As in Spark, extra cores do not count, and an executor of unset size has one slot.
    int slots = Math.max(1, Math.min(gpuSlots, cores / taskCores));
    return (long) Math.ceil((double) tasks * dynamic.ratio() / slots);
  }

  MasterTiming timing() {
    long intervalMs = Math.max(1, conf.intervalMs(ConfKey.HEARTBEAT_INTERVAL, 3000));
    return new MasterTiming(
        backend == SchedulerBackend.MESOS ? 0 : conf.timeoutMs(ConfKey.MASTER_STARTUP, 0),
        intervalMs,
        Math.min(intervalMs, Math.max(1, conf.intervalMs(ConfKey.INITIAL_INTERVAL, 200))),
        conf.timeoutMs(ConfKey.MASTER_SHUTDOWN, 0),
        /* actsAtOnce= */ true,
        /* recovers= */ backend != SchedulerBackend.YARN_CLUSTER);
  }

  private Setting setting(ConfKey key, int fallback, AppSpec app) {
    return conf.find(key)
        .orElse(new Setting(key.property(), Integer.toString(fallback), app.location()));
  }

  /** Under Mesos, shuffles are followed only for an application that says where they are kept. */
  private static ShuffleKeeper shuffleKeeper(AppConf conf, boolean onMesos) {
    if (onMesos && conf.find(ConfKey.SHUFFLE_SERVICE).isEmpty()) {
      return ShuffleKeeper.NONE;
    }
    return conf.flag(ConfKey.SHUFFLE_SERVICE, false) ? ShuffleKeeper.NODE : ShuffleKeeper.EXECUTOR;
  }
}
