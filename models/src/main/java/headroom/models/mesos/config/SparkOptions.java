package headroom.models.mesos.config;

import headroom.engine.spec.Size;

/**
 * The settings of Spark's two Mesos backends.
 *
 * @param taskCores whole cores for each task
 * @param executorMb heap and overhead
 * @param fineExecutorMilliCpus what a fine-grained executor holds besides its tasks
 * @param executorCores of a coarse-grained executor, or {@link #WHOLE_OFFER}
 * @param coreCap the most cores that coarse-grained executors hold together
 */
public record SparkOptions(
    boolean coarse,
    int taskCores,
    long executorMb,
    Constraint constraint,
    int maxGpus,
    long unmetConstraintRefuseMs,
    long maxCoresRefuseMs,
    long fineExecutorMilliCpus,
    int executorCores,
    int coreCap,
    int extraCores,
    DynamicOptions dynamic) {
  /** Stands for an unset {@code spark.executor.cores}. */
  public static final int WHOLE_OFFER = 0;

  private static final long LEAST_OVERHEAD_MB = 384;

  static SparkOptions read(Conf conf, int defaultTaskCores) {
    long heapMb = conf.memoryMb(ConfKey.EXECUTOR_MEMORY, 1, 1024);
    long overheadMb =
        conf.memoryMb(ConfKey.MEMORY_OVERHEAD, 0, Math.max(LEAST_OVERHEAD_MB, heapMb / 10));
    long refuseMs = conf.refusalMs(ConfKey.REJECT, 120_000);
    int executorCores = conf.count(ConfKey.EXECUTOR_CORES, 1, WHOLE_OFFER);
    int maxCores = conf.count(ConfKey.CORES_MAX, 1, Conf.UNBOUNDED);
    boolean roundsCap = executorCores != WHOLE_OFFER && maxCores != Conf.UNBOUNDED;
    return new SparkOptions(
        conf.flag(ConfKey.COARSE, true),
        conf.count(ConfKey.TASK_CPUS, 1, defaultTaskCores),
        heapMb + overheadMb,
        Constraint.read(conf),
        conf.count(ConfKey.GPUS_MAX, 0, 0),
        conf.refusalMs(ConfKey.REJECT_UNMET_CONSTRAINTS, refuseMs),
        conf.refusalMs(ConfKey.REJECT_MAX_CORES, refuseMs),
        conf.find(ConfKey.FINE_EXECUTOR_CORES)
            .map(ResourceNames::thousandths)
            .orElse((long) Size.MILLI),
        executorCores,
        roundsCap ? maxCores - maxCores % executorCores : maxCores,
        conf.count(ConfKey.EXTRA_CORES, 0, 0),
        DynamicOptions.read(conf));
  }
}
