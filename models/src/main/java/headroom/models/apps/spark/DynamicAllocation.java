package headroom.models.apps.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;

/**
 * The settings under {@code spark.dynamicAllocation}.
 *
 * @param initialTarget without dynamic allocation, the target throughout
 * @param ratio the share of the executors that could run all tasks at once that it asks for
 * @param cachedIdleMs replaces a shorter {@code idleMs} for an executor with cached blocks
 * @param shuffleIdleMs likewise, for one whose shuffle output would go with it
 */
public record DynamicAllocation(
    boolean enabled,
    int minExecutors,
    int initialTarget,
    int maxExecutors,
    double ratio,
    long backlogMs,
    long sustainedBacklogMs,
    long idleMs,
    long cachedIdleMs,
    long shuffleIdleMs) {

  /** With {@code takesAll}, the fixed target has no bound. */
  static DynamicAllocation read(AppConf conf, boolean takesAll) {
    boolean enabled = conf.flag(ConfKey.DYNAMIC, false);

    long backlogMs = conf.timeoutMs(ConfKey.BACKLOG_TIMEOUT, 1000);
    double ratio = conf.number(ConfKey.ALLOCATION_RATIO, 1, 1);
    if (ratio == 0) {
      throw conf.find(ConfKey.ALLOCATION_RATIO)
          .orElseThrow()
          .invalid("would ask for no executor", "write a number above 0 and up to 1");
    }
    return new DynamicAllocation(
        enabled,
        conf.count(ConfKey.MIN_EXECUTORS, 0, 0),
        takesAll && !enabled ? AppConf.UNBOUNDED : new SparkContainers(conf).initialExecutors(),
        conf.count(ConfKey.MAX_EXECUTORS, 0, AppConf.UNBOUNDED),
        ratio,
        backlogMs,
        conf.timeoutMs(ConfKey.SUSTAINED_BACKLOG_TIMEOUT, backlogMs),
        conf.timeoutMs(ConfKey.IDLE_TIMEOUT, 60_000),
        conf.timeoutMs(ConfKey.CACHED_IDLE_TIMEOUT, AppConf.FOREVER_MS),
        conf.intervalMs(ConfKey.SHUFFLE_TIMEOUT, AppConf.FOREVER_MS));
  }
}
