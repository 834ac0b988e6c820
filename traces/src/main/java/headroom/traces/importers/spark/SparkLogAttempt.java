package headroom.traces.importers.spark;

import headroom.engine.input.Location;
import headroom.traces.importers.Apps;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the event log of one attempt of an application says. */
final class SparkLogAttempt {
  static final long NEVER = Long.MAX_VALUE;
  private static final String START = "SparkListenerApplicationStart";
  private static final RecordReader IDS = new RecordReader(RecordReader.keys("Event", "App ID"));
  private static final RecordReader EVENTS =
      new RecordReader(
              LoggedSparkStages.KEYS
                  .or(LoggedExecutor.KEYS)
                  .or(
                      RecordReader.keys(
                          "Event",
                          "Spark Version",
                          "Amount",
                          "Timestamp",
                          "App ID",
                          "App Attempt ID",
                          "User",
                          "Spark Properties",
                          "Block Manager ID",
                          "Executor Resource Requests"))
                  .or(SparkProperties.KEYS),
              "Stage Infos")
          .withObjectsOf("Executor Resource Requests");

  final List<TraceFile> files;
  final Location location;
  final Map<String, LoggedExecutor> executors = new LinkedHashMap<>();
  final LoggedSparkStages stages = new LoggedSparkStages();
  final Map<Long, TraceRecord> profiles = new HashMap<>();
  final Map<String, Long> totals = new LinkedHashMap<>();
  String appId;
  String attemptId = "";
  String user = Apps.DEFAULT;
  long startMs = NEVER;

  /** Whether it was compacted, or a part of it is missing. */
  boolean lacksEvents;

  private TraceRecord properties;
  private String version = "";
  private long finishMs = NEVER;
  private long blockManagerMs;
  private long lastSeenMs;

  private SparkLogAttempt(List<TraceFile> files) {
    this.files = files;
    TraceFile first = files.get(0);
    location = first.at(0);
    properties = TraceRecord.empty(location);
    appId = first.fileName();
    List.of("jobs", "completed_stages", "task_ends", "task_ms")
        .forEach(name -> totals.put(name, 0L));
  }

  /** Returns the id of a log's application, unless the log lacks its start. It reads no further. */
  static Optional<String> appId(SparkLog log) {
    List<TraceFile> parts = log.parts();
    return parts.stream()
        .flatMap(
            part -> IDS.findInLog(part, event -> event.text("Event", "").equals(START)).stream())
        .findFirst()
        .map(start -> start.text("App ID", parts.get(0).fileName()));
  }

  static SparkLogAttempt read(SparkLog log, Trace trace) {
    SparkLogAttempt attempt = new SparkLogAttempt(log.parts());
    attempt.lacksEvents = log.lacksEvents();
    for (TraceFile file : attempt.files) {
      EVENTS.readJsonLog(
          file,
          "",
          attempt::add,
          () -> {
            trace.drop("last events that are cut short");
            attempt.lacksEvents |= !file.equals(attempt.files.get(attempt.files.size() - 1));
          });
    }
    return attempt;
  }

  SparkProperties conf() {
    return new SparkProperties(properties, version);
  }

  /** Returns when the driver had set itself up. A client has by then waited for its master. */
  long driverReadyMs() {
    return Math.min(endMs(), Math.max(startMs, blockManagerMs));
  }

  boolean finished() {
    return finishMs != NEVER;
  }

  long endMs() {
    return Math.max(startMs, finished() ? finishMs : lastSeenMs);
  }

  private void add(TraceRecord event) {
    seen(event.timeMs("Timestamp", 0));
    seen(event.timeMs("Submission Time", 0));
    seen(event.timeMs("Completion Time", 0));
    version = event.text("Spark Version", version);
    String name = event.text("Event", "");
    stages.add(name, event);
    switch (name) {
      case START -> start(event);
      case "SparkListenerBlockManagerAdded" -> {
        if (blockManagerMs == 0
            && isDriver(event.object("Block Manager ID").text("Executor ID", ""))) {
          blockManagerMs = event.timeMs("Timestamp", 0);
        }
      }
      case "SparkListenerApplicationEnd" -> finishMs = event.timeMs("Timestamp");
      case "SparkListenerEnvironmentUpdate" -> properties = event.object("Spark Properties");
      case "SparkListenerResourceProfileAdded" ->
          profiles.put(
              event.whole("Resource Profile Id", 0), event.object("Executor Resource Requests"));
      case "SparkListenerExecutorAdded" -> executorAdded(event);
      case "SparkListenerExecutorRemoved" ->
          Optional.ofNullable(executors.get(event.text("Executor ID", "")))
              .ifPresent(executor -> executor.removed(event));
      case "SparkListenerJobStart" -> totals.merge("jobs", 1L, Long::sum);
      case "SparkListenerStageCompleted" -> totals.merge("completed_stages", 1L, Long::sum);
      case "SparkListenerTaskStart" -> seen(event.object("Task Info").timeMs("Launch Time", 0));
      case "SparkListenerTaskEnd" -> taskEnded(event.object("Task Info"));
      default -> {}
    }
  }

  private void start(TraceRecord event) {
    startMs = event.epochMs("Timestamp");
    appId = event.text("App ID", appId);
    attemptId = event.text("App Attempt ID", "");
    user = event.text("User", user);
  }

  private void executorAdded(TraceRecord event) {
    String id = event.setting("Executor ID").value();
    if (!isDriver(id)) {
      executors.putIfAbsent(id, new LoggedExecutor(event));
      ImportLimits.listedTasks(executors.size(), event.location());
    }
  }

  /** Old versions call it "&lt;driver&gt;". */
  private static boolean isDriver(String executorId) {
    return executorId.contains("driver");
  }

  private void taskEnded(TraceRecord task) {
    long finishedMs = task.timeMs("Finish Time", 0);
    seen(finishedMs);
    totals.merge("task_ends", 1L, Long::sum);
    totals.merge(
        "task_ms", Math.max(0, finishedMs - task.timeMs("Launch Time", finishedMs)), Long::sum);
  }

  private void seen(long ms) {
    lastSeenMs = Math.max(lastSeenMs, ms);
  }
}
