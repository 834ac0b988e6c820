package headroom.traces.importers.spark;

import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Maps the stages that ran to a workload's. The log has no order of jobs, so a job follows those
 * that had ended when it began. The time from then on is the driver's, and is the stage's delay.
 */
final class SparkStageMapper {
  /** Holds the driver's time after its last job. */
  private static final String LAST_PAUSE = "stop";

  /** A server's jobs overlap so much that more would grow with the square of their number. */
  private static final int MOST_JOBS_FOLLOWED = 16;

  /** A stage of the workload, and when its output was there in the log. */
  private record MappedStage(int position, long endMs) {}

  private static final class LoggedJob {
    long startMs = SparkLogAttempt.NEVER;
    long endMs;
    @Nullable MappedStage last;

    /** The last stages of the jobs that it follows, once it has begun. */
    @Nullable List<MappedStage> follows;
  }

  private final SparkLogAttempt attempt;
  private final Size taskSize;
  private final @Nullable String label;
  private final long beginMs;
  private final List<StageSpec> stages = new ArrayList<>();
  private final List<Long> jobIds = new ArrayList<>();
  private final Map<Long, MappedStage> byId = new HashMap<>();
  private final Map<Long, MappedStage> shufflesByRddId = new HashMap<>();
  private final Map<Long, LoggedJob> jobs = new HashMap<>();
  private final Set<Long> cachedRddIds = new HashSet<>();
  private final BitSet awaited = new BitSet();

  /** The jobs that have yet to end, and those that have ended and that no ended job follows. */
  private final Deque<LoggedJob> running = new ArrayDeque<>();

  private final Deque<LoggedJob> lastEnded = new ArrayDeque<>();
  private long busyUntilMs;

  /** User code began at {@code beginMs}. */
  SparkStageMapper(SparkLogAttempt attempt, Size taskSize, long beginMs) {
    this.attempt = attempt;
    this.taskSize = taskSize;
    label = attempt.conf().executorLabel();
    this.beginMs = beginMs;
  }

  /** Takes stages in order of submission. */
  List<StageSpec> map(List<StageTasks> ran, Trace trace) {
    for (StageTasks tasks : ran) {
      LoggedJob job = jobs.computeIfAbsent(tasks.stage.jobId, id -> new LoggedJob());
      job.startMs = Math.min(job.startMs, tasks.stage.submittedMs);
      job.endMs = Math.max(job.endMs, tasks.endMs());
    }
    ran.stream()
        .map(tasks -> job(tasks.stage))
        .distinct()
        .sorted(Comparator.comparingLong(job -> job.endMs))
        .forEach(running::add);
    for (StageTasks tasks : ran) {
      LoggedSparkStage stage = tasks.stage;
      MappedStage original = shufflesByRddId.get(stage.rddId);
      if (stage.writesShuffle && stage.isPartial() && original != null) {
        trace.drop(
            "stages that only wrote lost shuffle output again, as a replay does if it is lost");
        long pauseMs =
            Math.max(0, stage.submittedMs - Math.max(original.endMs(), endOf(follows(job(stage)))));
        // The driver's pause before it passes to the stages that read it.
        byId.put(stage.id, new MappedStage(original.position(), tasks.endMs() - pauseMs));
      } else {
        add(tasks);
      }
      busyUntilMs = Math.max(busyUntilMs, tasks.endMs());
    }
    // The pause is a job of its own, since a running job keeps the executors with its shuffles.
    int lastJob = stages.stream().mapToInt(stage -> stage.spark().job()).max().orElse(0);
    List<Integer> last =
        IntStream.range(0, stages.size())
            .filter(position -> !awaited.get(position))
            .boxed()
            .toList();
    stages.add(
        new StageSpec(
            LAST_PAUSE,
            last,
            taskSize,
            label,
            Durations.uniform(0, 1),
            Math.max(0, attempt.endMs() - busyUntilMs),
            CpuUse.UNKNOWN,
            new SparkStage(lastJob + 1, SparkStage.DEFAULT.pool(), null, 0, false)));
    return List.copyOf(stages);
  }

  private void add(StageTasks tasks) {
    LoggedSparkStage stage = tasks.stage;
    LoggedJob job = job(stage);
    List<MappedStage> parents = parents(stage, job);
    List<MappedStage> before = new ArrayList<>(parents);
    List<MappedStage> earlierJobs = follows(job);
    if (parents.stream().noneMatch(parent -> jobIds.get(parent.position()) == stage.jobId)) {
      before.addAll(earlierJobs);
    }

    List<Integer> after = positions(before);
    List<Integer> reads = positions(parents);
    int number = (int) Math.max(0, Math.min(Integer.MAX_VALUE - 1, stage.jobId));
    boolean readsItsOwnJob =
        reads.equals(
            after.stream().filter(each -> stages.get(each).spark().job() == number).toList());
    var mapped = new MappedStage(stages.size(), tasks.endMs());
    stages.add(
        new StageSpec(
            // A week has millions of stages, and few different names.
            ("stage-" + stage.id).intern(),
            after,
            taskSize,
            label,
            tasks.durations(),
            Math.max(0, readyMs(tasks) - endOf(before)),
            tasks.cpu(taskSize.milliVcores() / Size.MILLI),
            new SparkStage(
                number,
                stage.pool,
                readsItsOwnJob ? null : reads,
                tasks.warmUpMs(),
                cachedRddIds.addAll(stage.persistedRddIds))));
    jobIds.add(stage.jobId);
    after.forEach(awaited::set);
    byId.put(stage.id, mapped);
    if (stage.writesShuffle && stage.rddId >= 0) {
      shufflesByRddId.put(stage.rddId, mapped);
    }
    if (job.last == null || job.last.endMs() <= mapped.endMs()) {
      job.last = mapped;
    }
  }

  /** A parent that was skipped stands for the stage that had computed the same RDD. */
  private List<MappedStage> parents(LoggedSparkStage stage, LoggedJob job) {
    if (stage.parentIds == null) {
      return job.last != null && job.last.endMs() <= stage.submittedMs
          ? List.of(job.last)
          : List.of();
    }
    List<MappedStage> parents = new ArrayList<>();
    for (long id : stage.parentIds) {
      LoggedSparkStage parent = attempt.stages.find(id);
      MappedStage mapped =
          byId.getOrDefault(id, parent == null ? null : shufflesByRddId.get(parent.rddId));
      if (mapped != null) {
        parents.add(mapped);
      }
    }
    return parents;
  }

  private List<MappedStage> follows(LoggedJob job) {
    if (job.follows == null) {
      while (!running.isEmpty()
          && running.element().follows != null
          && running.element().endMs <= job.startMs) {
        LoggedJob ended = running.remove();
        if (ended.last != null) {
          lastEnded.removeIf(earlier -> earlier.endMs <= ended.startMs);
          lastEnded.add(ended);
        }
        if (lastEnded.size() > MOST_JOBS_FOLLOWED) {
          lastEnded.remove();
        }
      }
      job.follows = lastEnded.stream().map(ended -> Objects.requireNonNull(ended.last)).toList();
    }
    return job.follows;
  }

  /** The time to its first launch is the driver's only if an executor stood idle. */
  private long readyMs(StageTasks tasks) {
    long submittedMs = tasks.stage.submittedMs;
    LoggedTask first = tasks.firstLaunched();
    LoggedExecutor executor = attempt.executors.get(first.executorId());
    boolean wasIdle =
        busyUntilMs <= submittedMs && executor != null && executor.addedMs <= submittedMs;
    return wasIdle && !SparkStartUp.isWait(first.launchMs() - submittedMs)
        ? first.launchMs()
        : submittedMs;
  }

  private long endOf(List<MappedStage> before) {
    return before.stream().mapToLong(MappedStage::endMs).reduce(beginMs, Math::max);
  }

  private LoggedJob job(LoggedSparkStage stage) {
    return Objects.requireNonNull(jobs.get(stage.jobId));
  }

  private static List<Integer> positions(List<MappedStage> stages) {
    return stages.stream().map(MappedStage::position).distinct().sorted().toList();
  }
}
