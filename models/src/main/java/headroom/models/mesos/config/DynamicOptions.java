package headroom.models.mesos.config;

/** The settings of Spark's dynamic allocation. */
public record DynamicOptions(
    boolean enabled,
    int minExecutors,
    int initialTarget,
    int maxExecutors,
    long backlogMs,
    long sustainedBacklogMs,
    long idleMs) {
  static DynamicOptions read(Conf conf) {
    int min = conf.count(ConfKey.MIN_EXECUTORS, 0, 0);
    int initial =
        Math.max(
            conf.count(ConfKey.INITIAL_EXECUTORS, 0, 0),
            conf.count(ConfKey.EXECUTOR_INSTANCES, 0, 0));
    long backlogMs = conf.timeoutMs(ConfKey.BACKLOG_TIMEOUT, 1000);
    return new DynamicOptions(
        conf.flag(ConfKey.DYNAMIC, false),
        min,
        Math.max(min, initial),
        conf.count(ConfKey.MAX_EXECUTORS, 0, Conf.UNBOUNDED),
        backlogMs,
        conf.timeoutMs(ConfKey.SUSTAINED_BACKLOG_TIMEOUT, backlogMs),
        conf.timeoutMs(ConfKey.IDLE_TIMEOUT, 60_000));
  }
}
