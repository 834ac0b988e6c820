package headroom.engine.conf;

import java.util.Arrays;
import java.util.List;

/** The properties of an application's {@code conf} that are modelled. */
public enum ConfKey {
  PER_OFFER("headroom.tasks.perOffer", "unbounded"),
  REFUSE_SECONDS("headroom.tasks.refuseSeconds", "5"),
  COARSE("spark.mesos.coarse", "true"),
  TASK_CPUS("spark.task.cpus", "the largest stage's vcores"),
  EXECUTOR_MEMORY("spark.executor.memory", "1g"),
  MESOS_MEMORY_OVERHEAD("spark.mesos.executor.memoryOverhead", "a tenth of the heap, at least 384"),
  CONSTRAINTS("spark.mesos.constraints", "none"),
  GPUS_MAX("spark.mesos.gpus.max", "0"),
  REJECT("spark.mesos.rejectOfferDuration", "120s"),
  REJECT_UNMET_CONSTRAINTS(
      "spark.mesos.rejectOfferDurationForUnmetConstraints", "spark.mesos.rejectOfferDuration"),
  REJECT_MAX_CORES(
      "spark.mesos.rejectOfferDurationForReachedMaxCores", "spark.mesos.rejectOfferDuration"),
  FINE_EXECUTOR_CORES("spark.mesos.mesosExecutor.cores", "1"),
  CORES_MAX("spark.cores.max", "unbounded"),
  EXECUTOR_CORES("spark.executor.cores", "all of an offer's"),
  EXTRA_CORES("spark.mesos.extra.cores", "0"),
  EXECUTOR_INSTANCES("spark.executor.instances", "0"),
  DYNAMIC("spark.dynamicAllocation.enabled", "false"),
  MIN_EXECUTORS("spark.dynamicAllocation.minExecutors", "0"),
  INITIAL_EXECUTORS("spark.dynamicAllocation.initialExecutors", "0"),
  MAX_EXECUTORS("spark.dynamicAllocation.maxExecutors", "unbounded"),
  BACKLOG_TIMEOUT("spark.dynamicAllocation.schedulerBacklogTimeout", "1s"),
  SUSTAINED_BACKLOG_TIMEOUT(
      "spark.dynamicAllocation.sustainedSchedulerBacklogTimeout", "the backlog timeout"),
  IDLE_TIMEOUT("spark.dynamicAllocation.executorIdleTimeout", "60s"),
  CACHED_IDLE_TIMEOUT("spark.dynamicAllocation.cachedExecutorIdleTimeout", "never"),

  SHUFFLE_TIMEOUT("spark.dynamicAllocation.shuffleTracking.timeout", "never"),
  ALLOCATION_RATIO("spark.dynamicAllocation.executorAllocationRatio", "1"),
  SHUFFLE_SERVICE("spark.shuffle.service.enabled", "false"),
  STAGE_ATTEMPTS("spark.stage.maxConsecutiveAttempts", "4"),
  SCHEDULER_MODE("spark.scheduler.mode", "FIFO"),
  REGISTERED_RATIO("spark.scheduler.minRegisteredResourcesRatio", "0.8 under YARN, else 0"),
  REGISTERED_WAIT("spark.scheduler.maxRegisteredResourcesWaitingTime", "30s"),
  MASTER_URL("spark.master", "the scenario's scheduler"),
  DEPLOY_MODE("spark.submit.deployMode", "client"),
  HEARTBEAT_INTERVAL("spark.yarn.scheduler.heartbeat.interval-ms", "3s"),
  INITIAL_INTERVAL("spark.yarn.scheduler.initial-allocation.interval", "200ms"),
  MEMORY_OVERHEAD("spark.executor.memoryOverhead", "a share of the heap, at least 384"),
  OVERHEAD_FACTOR("spark.executor.memoryOverheadFactor", "0.1"),
  LEAST_OVERHEAD("spark.executor.minMemoryOverhead", "384"),
  OFF_HEAP("spark.memory.offHeap.enabled", "false"),
  OFF_HEAP_SIZE("spark.memory.offHeap.size", "0"),
  PYTHON("spark.yarn.isPython", "false"),
  PYSPARK_MEMORY("spark.executor.pyspark.memory", "0"),
  EXECUTOR_GPUS("spark.executor.resource.gpu.amount", "0"),
  TASK_GPUS("spark.task.resource.gpu.amount", "0"),
  DRIVER_MEMORY("spark.driver.memory", "1g"),
  DRIVER_OVERHEAD("spark.driver.memoryOverhead", "a share of the heap, at least 384"),
  DRIVER_OVERHEAD_FACTOR("spark.driver.memoryOverheadFactor", "0.1"),
  DRIVER_LEAST_OVERHEAD("spark.driver.minMemoryOverhead", "384"),
  DRIVER_CORES("spark.driver.cores", "1"),
  AM_MEMORY("spark.yarn.am.memory", "512m"),
  AM_OVERHEAD("spark.yarn.am.memoryOverhead", "a tenth of the heap, at least 384"),
  AM_CORES("spark.yarn.am.cores", "1"),

  // What Spark has no property for, and an import measures.
  MASTER_STARTUP("headroom.spark.masterStartup", "0s"),
  MASTER_SHUTDOWN("headroom.spark.masterShutdown", "0s"),
  EXECUTOR_STARTUP("headroom.spark.executorStartup", "0s"),
  EXECUTOR_WARM_UP("headroom.spark.executorWarmUp", "0s"),
  TASK_MEMORY_USED("headroom.spark.taskMemoryUsed", "0"),
  CACHE_NEEDS("headroom.spark.cacheNeeds", "0"),
  CACHE_WAS_FULL("headroom.spark.cacheWasFull", "false"),
  TASKS_FOLLOWED_SLOTS("headroom.spark.tasksFollowedSlots", "0"),

  SLOW_START("mapreduce.job.reduce.slowstart.completedmaps", "0.05"),
  RAMP_UP_LIMIT("yarn.app.mapreduce.am.job.reduce.rampup.limit", "0.5"),
  REDUCE_PREEMPTION_LIMIT("yarn.app.mapreduce.am.job.reduce.preemption.limit", "0.5"),
  REDUCE_PREEMPTION_DELAY("mapreduce.job.reducer.preempt.delay.sec", "0"),
  UNCONDITIONAL_PREEMPTION_DELAY("mapreduce.job.reducer.unconditional-preempt.delay.sec", "300"),
  RUNNING_MAPS("mapreduce.job.running.map.limit", "0"),
  RUNNING_REDUCES("mapreduce.job.running.reduce.limit", "0"),
  MAPREDUCE_HEARTBEAT("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "1000"),
  MAP_MEMORY("mapreduce.map.memory.mb", "the stage's"),
  MAP_VCORES("mapreduce.map.cpu.vcores", "the stage's"),
  REDUCE_MEMORY("mapreduce.reduce.memory.mb", "the stage's"),
  REDUCE_VCORES("mapreduce.reduce.cpu.vcores", "the stage's"),
  MAPREDUCE_AM_MEMORY("yarn.app.mapreduce.am.resource.mb", "the master's"),
  MAPREDUCE_AM_VCORES("yarn.app.mapreduce.am.resource.cpu-vcores", "the master's"),
  MAPREDUCE_SHUTDOWN("headroom.mapreduce.masterShutdown", "0s"),
  RECORDED_SLOW_START("headroom.mapreduce.recordedSlowStart", "1"),

  TEZ_REUSE("tez.am.container.reuse.enabled", "true"),
  TEZ_LEAST_IDLE("tez.am.container.idle.release-timeout-min.millis", "5000"),
  TEZ_MOST_IDLE("tez.am.container.idle.release-timeout-max.millis", "10000"),
  TEZ_SESSION("tez.am.mode.session", "false"),
  TEZ_HELD_CONTAINERS("tez.am.session.min.held-containers", "0"),
  TEZ_SESSION_TIMEOUT("tez.session.am.dag.submit.timeout.secs", "300"),
  TEZ_HEARTBEAT("tez.am.am-rm.heartbeat.interval-ms.max", "1000"),
  TEZ_AM_MEMORY("tez.am.resource.memory.mb", "the master's"),
  TEZ_AM_VCORES("tez.am.resource.cpu.vcores", "the master's"),
  TEZ_CONTAINER_STARTUP("headroom.tez.containerStartup", "0s");

  /** Begins {@code NAME.amount}, for an executor's other resource types. */
  public static final String EXECUTOR_RESOURCE = "spark.yarn.executor.resource.";

  /** Begins {@code NAME.weight} and {@code NAME.minShare}, which Spark has in an XML file. */
  public static final String POOL = "headroom.spark.pool.";

  public static final int MOST_TASK_GPUS = 1000;

  public static final List<String> PROPERTIES =
      Arrays.stream(values()).map(ConfKey::property).toList();

  private final String property;
  private final String whenUnset;

  ConfKey(String property, String whenUnset) {
    this.property = property;
    this.whenUnset = whenUnset;
  }

  public static boolean isModelled(String property) {
    return PROPERTIES.contains(property)
        || (property.startsWith(EXECUTOR_RESOURCE) && property.endsWith(".amount"))
        || (property.startsWith(POOL)
            && (property.endsWith(".weight") || property.endsWith(".minShare")));
  }

  public static boolean isOnlyForMesos(String property) {
    return property.startsWith("spark.mesos.") || property.equals(CORES_MAX.property);
  }

  public static boolean isOnlyForYarn(String property) {
    return property.startsWith("spark.yarn.")
        || AppFramework.ofProperty(property).filter(of -> of != AppFramework.SPARK).isPresent();
  }

  /** Returns whether it is a size that a workload states for its MapReduce and Tez applications. */
  public static boolean isStatedSize(String property) {
    return property.matches("(mapreduce|tez|yarn)\\..*(\\.mb|vcores)");
  }

  public String property() {
    return property;
  }

  /** Returns its default, in words for a report. */
  String whenUnset() {
    return whenUnset;
  }
}
