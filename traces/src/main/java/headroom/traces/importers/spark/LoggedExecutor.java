package headroom.traces.importers.spark;

import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An executor, from when it was added to when it was first removed. */
final class LoggedExecutor {
  static final Predicate<String> KEYS =
      RecordReader.keys(
          "Executor ID",
          "Executor Info",
          "Total Cores",
          "Resource Profile Id",
          "Request Time",
          "Log Urls",
          "stdout",
          "Attributes",
          "CONTAINER_ID",
          "Removed Reason");

  private static final Pattern CONTAINER =
      Pattern.compile("container_(?:e\\d++_)?\\d++_\\d++_\\d++_(\\d{1,18})");

  final long addedMs;

  /** Spark logs it from 3.4, and not for the first executors. */
  final long requestedMs;

  final long profile;
  final long cores;

  /** The last part of its container's id, or 0 outside YARN. */
  final long containerNumber;

  long removedMs = SparkLogAttempt.NEVER;
  boolean wasIdleTooLong;

  LoggedExecutor(TraceRecord added) {
    TraceRecord info = added.object("Executor Info");
    addedMs = added.timeMs("Timestamp");
    requestedMs = info.timeMs("Request Time", SparkLogAttempt.NEVER);
    profile = info.whole("Resource Profile Id", 0);
    cores = info.whole("Total Cores", 1);
    Matcher container =
        CONTAINER.matcher(
            info.object("Attributes")
                .text("CONTAINER_ID", info.object("Log Urls").text("stdout", "")));
    containerNumber = container.find() ? Long.parseLong(container.group(1)) : 0;
  }

  void removed(TraceRecord event) {
    if (event.timeMs("Timestamp") < removedMs) {
      removedMs = event.timeMs("Timestamp");
      wasIdleTooLong = event.text("Removed Reason", "").contains("killed by driver");
    }
  }

  long lengthMs(long appEndMs) {
    return Math.max(0, Math.min(removedMs, appEndMs) - addedMs);
  }

  /** Returns the most that were there at once. */
  static int mostAtOnce(Collection<LoggedExecutor> executors) {
    Map<Long, Integer> changes = new TreeMap<>();
    for (LoggedExecutor executor : executors) {
      changes.merge(executor.addedMs, 1, Integer::sum);
      changes.merge(executor.removedMs, -1, Integer::sum);
    }
    int present = 0;
    int most = 1;
    for (int change : changes.values()) {
      present += change;
      most = Math.max(most, present);
    }
    return most;
  }
}
