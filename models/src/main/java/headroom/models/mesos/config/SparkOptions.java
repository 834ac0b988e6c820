package headroom.models.mesos.config;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.apps.spark.SchedulerBackend;
import headroom.models.apps.spark.SparkSettings;
import java.util.List;

/**
 * The settings of Spark's two Mesos backends.
 *
 * @param executorMb heap and overhead
 * @param fineExecutorMilliCpus what a fine-grained executor holds besides its tasks
 * @param coreCap the most cores that coarse-grained executors hold together
 */
public record SparkOptions(
    boolean coarse,
    long executorMb,
    LabelConstraint constraint,
    int maxGpus,
    long unmetConstraintRefuseMs,
    long maxCoresRefuseMs,
    long fineExecutorMilliCpus,
    int coreCap,
    SparkSettings executors) {

  static SparkOptions read(AppConf conf, List<StageSpec> stages) {
    long heapMb = conf.bytesAsMb(ConfKey.EXECUTOR_MEMORY, 1, 1024);
    long overheadMb =
        conf.memoryMb(
            ConfKey.MESOS_MEMORY_OVERHEAD, 0, new SparkContainers(conf).overheadMb(heapMb));
    SparkSettings executors = SparkSettings.read(conf, SchedulerBackend.MESOS, stages);
    long refuseMs = FrameworkOptions.refusalMs(conf, ConfKey.REJECT, 120_000);
    int executorCores = executors.cores();
    int maxCores = conf.count(ConfKey.CORES_MAX, 1, AppConf.UNBOUNDED);
    boolean roundsCap = executorCores != SparkSettings.ANY_CORES && maxCores != AppConf.UNBOUNDED;
    return new SparkOptions(
        conf.flag(ConfKey.COARSE, true),
        heapMb + overheadMb,
        LabelConstraint.read(conf),
        conf.count(ConfKey.GPUS_MAX, 0, 0),
        FrameworkOptions.refusalMs(conf, ConfKey.REJECT_UNMET_CONSTRAINTS, refuseMs),
        FrameworkOptions.refusalMs(conf, ConfKey.REJECT_MAX_CORES, refuseMs),
        conf.find(ConfKey.FINE_EXECUTOR_CORES)
            .map(ResourceNames::thousandths)
            .orElse((long) Size.MILLI),
        roundsCap ? maxCores - maxCores % executorCores : maxCores,
        executors);
  }
}
