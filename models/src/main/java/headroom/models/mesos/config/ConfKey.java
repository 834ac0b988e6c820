package headroom.models.mesos.config;

/** The properties of a framework's {@code conf} that are modelled. */
public enum ConfKey {
  PER_OFFER("headroom.tasks.perOffer", "unbounded"),
  REFUSE_SECONDS("headroom.tasks.refuseSeconds", "5"),
  COARSE("spark.mesos.coarse", "true"),
  TASK_CPUS("spark.task.cpus", "the largest stage's vcores"),
  EXECUTOR_MEMORY("spark.executor.memory", "1g"),
  MEMORY_OVERHEAD("spark.mesos.executor.memoryOverhead", "a tenth of the heap, at least 384"),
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
  IDLE_TIMEOUT("spark.dynamicAllocation.executorIdleTimeout", "60s");

  private final String property;
  private final String whenUnset;

  ConfKey(String property, String whenUnset) {
    this.property = property;
    this.whenUnset = whenUnset;
  }

  public String property() {
    return property;
  }

  /** Returns its default, in words for a report. */
  String whenUnset() {
    return whenUnset;
  }
}
