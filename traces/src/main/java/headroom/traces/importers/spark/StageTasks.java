package headroom.traces.importers.spark;

import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.traces.importers.Apps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.TestUtils;

/** The tasks of a stage that a replay runs: each once, with its own failures but without losses. */
final class StageTasks {
  /** A first wave is slower by more than chance if Welch's t is above this. */
  private static final double SIGNIFICANT_T = 2;

  /** A task. Its times shrink as the costs of warming up are taken out. */
  private static final class KeptTask {
    final LoggedTask first;
    final boolean succeeded;
    long finishMs;
    long lengthMs;
    long deserializeMs;
    long cpuNs;

    KeptTask(LoggedTask first, boolean succeeded) {
      this.first = first;
      this.succeeded = succeeded;
      deserializeMs = first.deserializeMs();
    }
  }

  final LoggedSparkStage stage;
  private final List<KeptTask> tasks = new ArrayList<>();
  private final double recordedMs;
  private long warmUpMs;

  StageTasks(LoggedSparkStage stage) {
    this.stage = stage;
    Map<Long, List<LoggedTask>> byNumber =
        stage.attempts.stream()
            .filter(attempt -> attempt.reason() != LoggedTask.TaskEndReason.LOST)
            .collect(Collectors.groupingBy(LoggedTask::number, TreeMap::new, Collectors.toList()));
    byNumber.values().forEach(this::keep);
    // A later attempt of the stage also writes lost output again.
    if (stage.taskCount > 0 && tasks.size() > stage.taskCount) {
      tasks.sort(Comparator.comparing(task -> !task.succeeded));
      tasks.subList((int) stage.taskCount, tasks.size()).clear();
    }
    recordedMs = tasks.stream().mapToDouble(task -> (double) task.lengthMs).sum();
  }

  boolean isEmpty() {
    return tasks.isEmpty();
  }

  LoggedTask firstLaunched() {
    return tasks.stream()
        .map(task -> task.first)
        .min(Comparator.comparingLong(LoggedTask::launchMs))
        .orElseThrow();
  }

  /** The tasks of a job that was cancelled are killed only after it has ended. */
  long endMs() {
    return Math.min(
        stage.completedMs, tasks.stream().mapToLong(task -> task.finishMs).max().orElseThrow());
  }

  Durations durations() {
    return Apps.durations(tasks, task -> task.lengthMs);
  }

  long warmUpMs() {
    return warmUpMs;
  }

  /** Spark counts only a task's own thread, and before 2.0 not even that. */
  CpuUse cpu(long taskCores) {
    double cpuMs = tasks.stream().mapToDouble(task -> (double) task.cpuNs / 1e6).sum();
    return cpuMs == 0 || stage.runsOutsideJvm || taskCores > 1
        ? CpuUse.UNKNOWN
        : CpuUse.measured(cpuMs, recordedMs, 1);
  }

  /**
   * Takes the costs of warming up out of all tasks. Returns that of a new executor, which shows as
   * the time in which its first tasks were deserialized.
   */
  static long separateWarmUps(List<StageTasks> stages, long slots) {
    TaskWaves waves =
        byFirstWave(stages.stream().flatMap(each -> each.tasks.stream()).toList(), slots);
    long usualMs = Math.round(median(waves.later(), task -> (double) task.deserializeMs));
    long totalMs = 0;
    for (KeptTask task : waves.first()) {
      long excessMs = Math.max(0, Math.min(task.lengthMs, task.deserializeMs - usualMs));
      task.lengthMs -= excessMs;
      task.deserializeMs -= excessMs;
      totalMs += excessMs;
    }
    stages.forEach(each -> each.separateWarmUp(slots));
    return totalMs / Math.max(1, waves.first().size());
  }

  /**
   * An executor's first tasks of a stage fetch its code and broadcasts, and run before the JIT has.
   */
  private void separateWarmUp(long slots) {
    TaskWaves waves = byFirstWave(tasks, slots);
    if (waves.later().isEmpty()) {
      return;
    }
    ToDoubleFunction<KeptTask> length = task -> (double) task.lengthMs;
    boolean isSlower =
        Math.min(waves.first().size(), waves.later().size()) > 1
            && TestUtils.t(values(waves.first(), length), values(waves.later(), length))
                > SIGNIFICANT_T;
    ToDoubleFunction<KeptTask> measure = isSlower ? length : task -> (double) task.deserializeMs;
    warmUpMs =
        Math.max(0, Math.round(median(waves.first(), measure) - median(waves.later(), measure)));
    waves.first().forEach(task -> task.lengthMs = Math.max(0, task.lengthMs - warmUpMs));
  }

  /** The tasks that began on an executor before any had finished there, and the others. */
  private record TaskWaves(List<KeptTask> first, List<KeptTask> later) {}

  private static TaskWaves byFirstWave(List<KeptTask> tasks, long slots) {
    var waves = new TaskWaves(new ArrayList<>(), new ArrayList<>());
    Map<String, List<KeptTask>> byExecutor =
        tasks.stream()
            .sorted(Comparator.comparingLong(task -> task.first.launchMs()))
            .collect(
                Collectors.groupingBy(
                    task -> task.first.executorId(), LinkedHashMap::new, Collectors.toList()));
    for (List<KeptTask> own : byExecutor.values()) {
      long firstFinishMs =
          own.stream().mapToLong(task -> task.first.finishMs()).min().orElseThrow();
      for (int rank = 0; rank < own.size(); rank++) {
        // The driver logs a launch a little before the finish that made room for it.
        boolean isFirst =
            rank == 0 || (rank < slots && own.get(rank).first.launchMs() < firstFinishMs);
        (isFirst ? waves.first() : waves.later()).add(own.get(rank));
      }
    }
    return waves;
  }

  /** A task holds its slot until it, or a speculative copy, has succeeded. */
  private void keep(List<LoggedTask> attempts) {
    LoggedTask winner =
        attempts.stream()
            .filter(LoggedTask::succeeded)
            .min(Comparator.comparingLong(LoggedTask::finishMs))
            .orElse(null);
    long doneMs = winner == null ? SparkLogAttempt.NEVER : winner.finishMs();
    List<LoggedTask> counted =
        attempts.stream().filter(each -> !each.speculative() && each.launchMs() <= doneMs).toList();
    if (counted.isEmpty()) {
      counted = List.of(winner == null ? attempts.get(0) : winner);
    }
    var task = new KeptTask(counted.get(0), winner != null);
    for (LoggedTask attempt : counted) {
      task.finishMs = Math.max(task.finishMs, Math.min(doneMs, attempt.finishMs()));
      task.lengthMs += Math.min(doneMs, attempt.finishMs()) - attempt.launchMs();
      task.cpuNs += attempt.cpuNs();
    }
    tasks.add(task);
  }

  private static double median(List<KeptTask> tasks, ToDoubleFunction<KeptTask> measure) {
    return tasks.isEmpty() ? 0 : StatUtils.percentile(values(tasks, measure), 50);
  }

  private static double[] values(List<KeptTask> tasks, ToDoubleFunction<KeptTask> measure) {
    return tasks.stream().mapToDouble(measure).toArray();
  }
}
