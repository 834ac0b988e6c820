package headroom.traces.importers.spark;

import headroom.engine.input.SettingTree;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the events of jobs, stages and tasks, until there are more than a workload can list. */
final class LoggedSparkStages {
  static final Predicate<String> KEYS =
      RecordReader.keys(
          "Job ID",
          "Stage IDs",
          "Properties",
          "spark.scheduler.pool",
          "Stage Info",
          "Stage ID",
          "Stage Attempt ID",
          "Number of Tasks",
          "Parent IDs",
          "Submission Time",
          "Completion Time",
          "RDD Info",
          "RDD ID",
          "Name",
          "Scope",
          "Number of Partitions",
          "Storage Level",
          "Use Memory",
          "Use Disk",
          "Task Type",
          "Task End Reason",
          "Reason",
          "Task Info",
          "Index",
          "Launch Time",
          "Finish Time",
          "Speculative",
          "Task Metrics",
          "Executor Deserialize Time",
          "Executor Deserialize CPU Time",
          "Executor CPU Time",
          "Peak Execution Memory",
          "Memory Bytes Spilled",
          "Input Metrics",
          "Bytes Read",
          "Data Read Method");

  /** Each job lists its whole lineage, so most stages of a long loop are skipped ones. */
  private static final int MOST_STAGES_NAMED = 100 * ImportLimits.STAGES;

  private final Map<Long, LoggedSparkStage> byId = new HashMap<>();
  private final List<LoggedSparkStage> withTasks = new ArrayList<>();
  private int tasks;
  private boolean tooMany;

  boolean areTooMany() {
    return tooMany;
  }

  @Nullable LoggedSparkStage find(long id) {
    return byId.get(id);
  }

  /** Returns the stages of which a task has ended, in order of submission. */
  List<LoggedSparkStage> inOrder() {
    withTasks.sort(
        Comparator.comparingLong((LoggedSparkStage stage) -> stage.submittedMs)
            .thenComparingLong(stage -> stage.id));
    return withTasks;
  }

  void add(String eventName, TraceRecord event) {
    if (tooMany) {
      return;
    }
    switch (eventName) {
      // The stages of a job come one by one, before the job.
      case "" -> stage(event).describe(event);
      case "SparkListenerJobStart" -> jobStarted(event);
      case "SparkListenerStageSubmitted", "SparkListenerStageCompleted" -> {
        TraceRecord info = event.object("Stage Info");
        stage(info).ran(info);
      }
      case "SparkListenerTaskEnd" -> taskEnded(event);
      default -> {}
    }
    // One more stage holds the driver's last pause.
    if (withTasks.size() >= ImportLimits.STAGES
        || tasks > ImportLimits.LISTED_TASKS
        || byId.size() > MOST_STAGES_NAMED) {
      tooMany = true;
      byId.clear();
      withTasks.clear();
    }
  }

  private void jobStarted(TraceRecord job) {
    for (SettingTree id : job.values("Stage IDs")) {
      LoggedSparkStage stage = stage(Math.round(id.asSetting().asDouble()));
      if (stage.jobId < 0) {
        stage.jobId = job.whole("Job ID", stage.jobId);
        stage.pool = job.object("Properties").text("spark.scheduler.pool", stage.pool);
      }
    }
  }

  private void taskEnded(TraceRecord event) {
    if (event.has("Stage ID")) {
      LoggedSparkStage stage = stage(event);
      if (stage.attempts.isEmpty()) {
        withTasks.add(stage);
      }
      stage.taskEnded(event);
      tasks++;
    }
  }

  private LoggedSparkStage stage(TraceRecord naming) {
    return stage(naming.whole("Stage ID", 0));
  }

  private LoggedSparkStage stage(long id) {
    return byId.computeIfAbsent(id, LoggedSparkStage::new);
  }
}
