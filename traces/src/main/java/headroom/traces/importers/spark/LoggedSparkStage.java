package headroom.traces.importers.spark;

import headroom.engine.spec.SparkStage;
import headroom.traces.importers.text.TraceRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the log says of a stage, through all its attempts. It may have been skipped. */
final class LoggedSparkStage {
  private static final Pattern OUTSIDE_JVM =
      Pattern.compile("Python|Pandas|InArrow|^RRDD|PipedRDD");

  final long id;
  final List<LoggedTask> attempts = new ArrayList<>(0);

  /** The first job that needed it. Without one it is a job of its own, with a negative id. */
  long jobId;

  String pool = SparkStage.DEFAULT.pool();

  /** Null before Spark 1.4. */
  @Nullable List<Long> parentIds;

  /**
   * The RDD that it computes. A skipped stage has the same as the one whose output it stands for.
   */
  long rddId = -1;

  long partitions;
  List<Long> persistedRddIds = List.of();

  /** Whether its tasks start processes, whose CPU time the log lacks. */
  boolean runsOutsideJvm;

  /** The number of tasks of its first attempt, or 0 if the log does not say. */
  long taskCount;

  long submittedMs = SparkLogAttempt.NEVER;
  long completedMs = SparkLogAttempt.NEVER;
  boolean writesShuffle;
  long inputBytes;

  /** Whether a task read files. Only Spark 1 says so. */
  boolean readFiles;

  /** Before Spark 3 the log does not say, and so a task may have used all that it had. */
  long peakTaskBytes;

  boolean spilled;

  LoggedSparkStage(long id) {
    this.id = id;
    jobId = -1 - id;
  }

  /** Reads a {@code Stage Info}. */
  void describe(TraceRecord info) {
    if (info.tree().child("Parent IDs").isPresent()) {
      parentIds =
          info.values("Parent IDs").stream()
              .map(parent -> Math.round(parent.asSetting().asDouble()))
              .toList();
    }
    List<Long> persisted = new ArrayList<>(0);
    for (TraceRecord rdd : info.objects("RDD Info")) {
      long number = rdd.whole("RDD ID", -1);
      if (number > rddId) {
        rddId = number;
        partitions = rdd.whole("Number of Partitions", 0);
      }
      if (rdd.object("Storage Level").tree().children().stream()
          .anyMatch(use -> use.text().equals("true"))) {
        persisted.add(number);
      }
      runsOutsideJvm |= OUTSIDE_JVM.matcher(rdd.text("Name", "") + rdd.text("Scope", "")).find();
    }
    persistedRddIds = List.copyOf(persisted);
  }

  /** Reads the {@code Stage Info} of an attempt that was submitted or has completed. */
  void ran(TraceRecord info) {
    describe(info);
    taskCount = taskCount == 0 ? info.whole("Number of Tasks", 0) : taskCount;
    submittedMs = Math.min(submittedMs, info.timeMs("Submission Time", SparkLogAttempt.NEVER));
    completedMs = info.timeMs("Completion Time", SparkLogAttempt.NEVER);
  }

  void taskEnded(TraceRecord event) {
    LoggedTask task = LoggedTask.of(event);
    attempts.add(task);
    submittedMs = Math.min(submittedMs, task.launchMs());
    writesShuffle |= event.text("Task Type", "").equals("ShuffleMapTask");
    if (task.succeeded()) {
      TraceRecord metrics = event.object("Task Metrics");
      TraceRecord input = metrics.object("Input Metrics");
      inputBytes += input.whole("Bytes Read", 0);
      readFiles |= input.text("Data Read Method", "").equals("Hadoop");
      peakTaskBytes =
          Math.max(peakTaskBytes, metrics.whole("Peak Execution Memory", Long.MAX_VALUE));
      spilled |= metrics.whole("Memory Bytes Spilled", 0) > 0;
    }
  }

  /** Returns whether it computed only some of its RDD. */
  boolean isPartial() {
    return taskCount < partitions;
  }
}
