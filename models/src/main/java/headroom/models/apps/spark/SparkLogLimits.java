package headroom.models.apps.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import java.util.function.Consumer;

/** Warns where a run leaves what an application's event log can tell. */
final class SparkLogLimits {
  private SparkLogLimits() {}

  /** Judges an application that had up to so many executors, each with so many slots. */
  static void warn(AppSpec app, AppConf conf, int executors, long slots, Warnings warnings) {
    if (executors == 0) {
      return;
    }
    Consumer<String> warn = message -> warnings.add(Warning.beyondHistory(app.location(), message));
    long unifiedMb = new SparkContainers(conf).unifiedMemoryMb();
    if (unifiedMb / Math.max(1, slots) < conf.memoryMb(ConfKey.TASK_MEMORY_USED, 0, 0)) {
      warn.accept(
          "Spark tasks get less memory than they used (or had, if their log does not say), so they may spill or fail; raise spark.executor.memory, or add a run with these settings");
    }
    long cacheMb = conf.memoryMb(ConfKey.CACHE_NEEDS, 0, 0);
    if (unifiedMb * executors < cacheMb) {
      warn.accept(
          "a Spark application's cache may no longer fit in its executors, and it would then be slower than shown; give it more memory, or add a run of this size");
    } else if (unifiedMb * executors > cacheMb && conf.flag(ConfKey.CACHE_WAS_FULL, false)) {
      warn.accept(
          "a Spark application's cache did not fit when it was recorded, so with more memory it may be faster than shown; add a run of this size");
    }
    int followedSlots = conf.count(ConfKey.TASKS_FOLLOWED_SLOTS, 0, 0);
    if (followedSlots > 0 && followedSlots != executors * slots) {
      warn.accept(
          "the number of a Spark application's tasks seems to have followed its executors, and is kept here; add a run of this size");
    }
  }
}
