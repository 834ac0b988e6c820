package headroom.traces.importers.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.Durations;
import headroom.traces.io.InputLimits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What a log shows of the limits within which it holds, and of timeouts that no property gives.
 * Each limit is one that the recorded run itself meets, so that only a change draws a warning.
 */
final class ObservedLimits {
  private static final long MIB = 1 << 20;

  /** Stages with a task for each slot must have this share of the work, or it may be chance. */
  private static final double FOLLOWING_SHARE = 0.2;

  /** Only this share of the memory is safe from tasks that need it for themselves. */
  private static final double STORAGE_FRACTION = 0.5;

  private final SparkLogAttempt attempt;
  private final List<StageTasks> ran;
  private final Map<String, String> conf;
  private final long slots;
  private final long unifiedMb;
  private final int executors;

  private ObservedLimits(
      SparkLogAttempt attempt, List<StageTasks> ran, Map<String, String> conf, long slots) {
    this.attempt = attempt;
    this.ran = ran;
    this.conf = conf;
    this.slots = slots;
    unifiedMb = new SparkContainers(AppConf.of(conf, attempt.location)).unifiedMemoryMb();
    executors = LoggedExecutor.mostAtOnce(attempt.executors.values());
  }

  /** Adds them to the conf of an application whose executors have so many slots. */
  static void addTo(
      Map<String, String> conf, SparkLogAttempt attempt, List<StageTasks> ran, long slots) {
    var limits = new ObservedLimits(attempt, ran, conf, slots);
    limits.addTaskMemory();
    limits.addCache();
    limits.addFollowedSlots();
    limits.addTimeout(ConfKey.CACHED_IDLE_TIMEOUT, stage -> !stage.persistedRddIds.isEmpty());
    if (!attempt.conf().isOn(ConfKey.SHUFFLE_SERVICE.property())) {
      limits.addTimeout(ConfKey.SHUFFLE_TIMEOUT, stage -> stage.writesShuffle);
    }
  }

  private void addTaskMemory() {
    long shareMb = unifiedMb / slots;
    long usedMb =
        ran.stream()
            .mapToLong(tasks -> tasks.stage.spilled ? shareMb : tasks.stage.peakTaskBytes / MIB)
            .max()
            .orElse(0);
    putMb(ConfKey.TASK_MEMORY_USED, Math.min(shareMb, usedMb));
  }

  /** Logs seldom have the blocks' sizes, but a stage that reads a cached RDD counts it as input. */
  private void addCache() {
    Set<Long> cached = new HashSet<>();
    Map<Long, Long> bytesByRddId = new HashMap<>();
    boolean readFilesAgain = false;
    for (StageTasks tasks : ran) {
      LoggedSparkStage stage = tasks.stage;
      if (stage.isPartial()) {
        continue;
      }
      OptionalLong read =
          stage.persistedRddIds.stream().filter(cached::contains).mapToLong(id -> id).max();
      // The stage with the least input read the least besides.
      read.ifPresent(id -> bytesByRddId.merge(id, stage.inputBytes, Math::min));
      readFilesAgain |= read.isPresent() && stage.readFiles;
      cached.addAll(stage.persistedRddIds);
    }
    long cacheMb = bytesByRddId.values().stream().reduce(0L, Math::max) / MIB;
    long hadMb = unifiedMb * executors;
    boolean wasFull = readFilesAgain || cacheMb > hadMb;

    putMb(
        ConfKey.CACHE_NEEDS,
        wasFull ? hadMb : Math.min(hadMb, Math.round((double) cacheMb / STORAGE_FRACTION)));
    if (wasFull) {
      conf.put(ConfKey.CACHE_WAS_FULL.property(), "true");
    }
  }

  private void addFollowedSlots() {
    // A stage of one task is common, and tells nothing unless the parallelism was set to match.
    boolean setToMatch =
        attempt
            .conf()
            .values()
            .text(SparkProperties.PARALLELISM, "")
            .equals(Long.toString(executors * slots));
    double allMs = 0;
    double followingMs = 0;
    for (StageTasks tasks : ran) {
      Durations durations = tasks.durations();
      int count = durations.count();
      allMs += (double) durations.totalMs();
      followingMs +=
          (count > 1 || setToMatch) && (count == executors || count == executors * slots)
              ? (double) durations.totalMs()
              : 0;
    }
    // Under dynamic allocation it is the executors that follow the tasks.
    if (followingMs >= FOLLOWING_SHARE * allMs
        && !attempt.conf().isOn(ConfKey.DYNAMIC.property())) {
      conf.put(ConfKey.TASKS_FOLLOWED_SLOTS.property(), Long.toString(executors * slots));
    }
  }

  /**
   * An executor with such data never times out by default. It still goes once the data is dropped,
   * which no log shows, so the idle time of those that went stands in for that.
   */
  private void addTimeout(ConfKey key, Predicate<LoggedSparkStage> leavesData) {
    Map<String, Long> idleSinceMs = new HashMap<>();
    Set<String> withData = new TreeSet<>();
    for (StageTasks tasks : ran) {
      for (LoggedTask task : tasks.stage.attempts) {
        idleSinceMs.merge(task.executorId(), task.finishMs(), Math::max);
        if (leavesData.test(tasks.stage)) {
          withData.add(task.executorId());
        }
      }
    }
    DoubleStream.Builder idleMs = DoubleStream.builder();
    for (String id : withData) {
      LoggedExecutor executor = attempt.executors.get(id);
      if (executor != null && executor.wasIdleTooLong) {
        idleMs.add((double) Math.max(0, executor.removedMs - idleSinceMs.getOrDefault(id, 0L)));
      }
    }
    double medianMs = StatUtils.percentile(idleMs.build().toArray(), 50);
    if (!Double.isNaN(medianMs)) {
      conf.putIfAbsent(key.property(), DriverProperties.time(Math.round(medianMs)));
    }
  }

  private void putMb(ConfKey key, long mb) {
    if (mb > 0) {
      conf.put(key.property(), Math.min(mb, InputLimits.MEMORY_MB) + "m");
    }
  }
}
