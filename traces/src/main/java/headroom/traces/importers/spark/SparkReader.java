package headroom.traces.importers.spark;

import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.OwnLogs;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.RecordReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads Spark's event logs: plain or rolling, finished or not, one application to many attempts.
 */
public final class SparkReader extends BuiltInReader {
  private static final Comparator<SparkLogAttempt> BY_CONTENT =
      Comparator.comparingLong(SparkLogAttempt::endMs).thenComparing(log -> !log.lacksEvents);

  public SparkReader() {
    super(
        "spark",
        20,
        RecordReader.isJsonWith(
            "\"Event\"\\s*:\\s*\"(SparkListener|DBCEventLogging|org\\.apache\\.spark)"));
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    if (!OwnLogs.of(trace).areMerged()) {
      trace.note(
          "Spark's log shows the wait for the master only in client mode, and not when containers"
              + " were launched. Import the ResourceManager's log too.");
    }
    // The logs are grouped first, so that only one application's tasks are in memory at a time.
    Map<String, List<SparkLog>> applications = new TreeMap<>();
    for (SparkLog log : SparkLog.of(files, trace)) {
      SparkLogAttempt.appId(log)
          .ifPresentOrElse(
              id -> applications.computeIfAbsent(id, none -> new ArrayList<>(1)).add(log),
              () ->
                  drop(
                      log.parts(),
                      "logs without the start of an application",
                      "add its first part, if it ran",
                      trace));
    }
    applications.forEach(
        (id, logs) -> {
          if (!trace.dropIfKnown(id)) {
            trace.add(SparkAppMapper.application(attempts(logs, trace), trace));
          }
        });
  }

  /** Returns the fullest copy of each attempt, in order of start. */
  private static List<SparkLogAttempt> attempts(List<SparkLog> logs, Trace trace) {
    Map<String, SparkLogAttempt> attempts = new TreeMap<>();
    for (SparkLog log : logs) {
      SparkLogAttempt attempt = SparkLogAttempt.read(log, trace);
      attempts.merge(
          attempt.attemptId,
          attempt,
          (one, other) -> {
            boolean firstHasMore = BY_CONTENT.compare(one, other) >= 0;
            drop((firstHasMore ? other : one).files, "older copies of a log", "", trace);
            return firstHasMore ? one : other;
          });
    }
    return attempts.values().stream()
        .sorted(Comparator.comparingLong(attempt -> attempt.startMs))
        .toList();
  }

  private static void drop(List<TraceFile> files, String what, String remedy, Trace trace) {
    files.forEach(file -> trace.dropFile(file, what, remedy));
  }
}
