package headroom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The audit lines and summaries that a ResourceManager would have logged for a finished run. */
final class SimulatedLog {
  private static final long EPOCH_MS = Instant.parse("2024-03-04T08:00:00Z").toEpochMilli();
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final String LOGGERS = " INFO org.apache.hadoop.yarn.server.resourcemanager.";

  private final SortedMap<Long, String> linesByMs = new TreeMap<>();

  private SimulatedLog() {}

  static String of(Path results) throws IOException {
    Map<String, List<Map<String, String>>> containers =
        Shell.rows(results.resolve("containers.csv")).stream()
            .collect(Collectors.groupingBy(container -> container.get("app")));
    SimulatedLog log = new SimulatedLog();
    int number = 0;
    for (Map<String, String> app : Shell.rows(results.resolve("apps.csv"))) {
      String id = String.format(Locale.ROOT, "%d_%04d", EPOCH_MS, ++number);
      log.addApp(id, app, containers.get(app.get("app")));
    }
    return String.join("", log.linesByMs.values());
  }

  private void addApp(String id, Map<String, String> app, List<Map<String, String>> containers) {
    audit(whole(app, "submit_ms"), id, app, "Submit Application Request", "ClientRMService", "");
    long mbMs = 0;
    long vcoreMs = 0;
    int number = 0;
    for (Map<String, String> container : containers) {
      String details =
          String.format(
              Locale.ROOT,
              "\tCONTAINERID=container_%s_01_%06d\tRESOURCE=<memory:%s, vCores:%s>",
              id,
              ++number,
              container.get("memory_mb"),
              container.get("vcores"));
      long fromMs = whole(container, "allocated_ms");
      long toMs = whole(container, "finished_ms");
      audit(fromMs, id, app, "AM Allocated Container", "SchedulerApp", details);
      audit(toMs, id, app, "AM Released Container", "SchedulerApp", details);
      mbMs += whole(container, "memory_mb") * (toMs - fromMs);
      vcoreMs += whole(container, "vcores") * (toMs - fromMs);
    }
    audit(
        whole(app, "am_start_ms"), id, app, "Register App Master", "ApplicationMasterService", "");
    long finishMs = whole(app, "finish_ms");
    audit(finishMs, id, app, "Application Finished - Succeeded", "RMAppManager", "");
    add(
        finishMs,
        String.join(
            ",",
            "RMAppManager$ApplicationSummary: appId=application_" + id,
            "name=" + app.get("app"),
            "user=" + app.get("user"),
            "queue=" + app.get("queue"),
            "state=FINISHED",
            "submitTime=" + (EPOCH_MS + whole(app, "submit_ms")),
            "startTime=" + (EPOCH_MS + whole(app, "submit_ms")),
            "launchTime=" + (EPOCH_MS + whole(app, "am_start_ms")),
            "finishTime=" + (EPOCH_MS + finishMs),
            "finalStatus=SUCCEEDED",
            "memorySeconds=" + mbMs / 1000,
            "vcoreSeconds=" + vcoreMs / 1000,
            "applicationType=MAPREDUCE"));
  }

  private void audit(
      long ms, String id, Map<String, String> app, String operation, String target, String rest) {
    add(
        ms,
        String.join(
            "\t",
            "RMAuditLogger: USER=" + app.get("user"),
            "OPERATION=" + operation,
            "TARGET=" + target,
            "RESULT=SUCCESS",
            "APPID=application_" + id + rest,
            "QUEUENAME=" + app.get("queue")));
  }

  private void add(long ms, String message) {
    String stamp = STAMP.format(Instant.ofEpochMilli(EPOCH_MS + ms));
    linesByMs.merge(ms, stamp + LOGGERS + message + "\n", String::concat);
  }

  private static long whole(Map<String, String> row, String column) {
    return Long.parseLong(row.get(column));
  }
}
