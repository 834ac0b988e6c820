package headroom.conformance.bench;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/** Writes a week of Spark's event logs, and the ResourceManager's dump of the same applications. */
final class SparkWeek {
  static final int TASKS_EACH = 500;

  /** Each application has five jobs, of a stage of 80 tasks and one of 20 that reads it. */
  private static final int STAGES = 10;

  private static final int EXECUTORS = 5;
  private static final int CORES = 4;
  private static final long EPOCH_MS = 1_700_000_000_000L;

  /** 100,000 applications so far apart take a week. */
  private static final long SPACING_MS = 6048;

  private final SplittableRandom random = new SplittableRandom(1);
  private final StringBuilder log = new StringBuilder();

  private SparkWeek() {}

  static void write(Path folder, int apps) throws IOException {
    var week = new SparkWeek();
    try (Writer dump = Files.newBufferedWriter(folder.resolve("apps.json"))) {
      dump.write("{\"apps\":{\"app\":[");
      for (int app = 0; app < apps; app++) {
        String id = String.format(Locale.ROOT, "application_%d_%06d", EPOCH_MS, app + 1);
        long submitMs = EPOCH_MS + app * SPACING_MS;
        long endMs = week.application(id, submitMs + 3000);
        Files.write(
            folder.resolve(id + ".zstd"),
            Zstd.compress(week.log.toString().getBytes(StandardCharsets.UTF_8), 1));
        long seconds = (endMs - submitMs) / 1000;
        dump.write(
            """
            %s{"id":"%s","user":"user%s","queue":"default","state":"FINISHED","applicationType":"SPARK",\
            "startedTime":%s,"launchTime":%s,"finishedTime":%s,"memorySeconds":%s,"vcoreSeconds":%s}
            """
                .formatted(
                    app == 0 ? "" : ",",
                    id,
                    app % 50,
                    submitMs,
                    submitMs + 500,
                    endMs + 500,
                    12_288 * seconds,
                    6 * seconds));
      }
      dump.write("]}}");
    }
  }

  /** Makes an application's log, and returns when it ended. */
  private long application(String id, long startMs) {
    log.setLength(0);
    event(
        "EnvironmentUpdate",
        "'Spark Properties':{'spark.submit.deployMode':'cluster','spark.executor.instances':'%s'}"
            .formatted(EXECUTORS));
    event("ApplicationStart", "'App ID':'%s','Timestamp':%s,'User':'spark'".formatted(id, startMs));
    long nowMs = startMs + 5000;
    for (int executor = 0; executor < EXECUTORS; executor++) {
      event(
          "ExecutorAdded",
          "'Timestamp':%s,'Executor ID':'%s','Executor Info':{'Total Cores':%s}"
              .formatted(nowMs, executor, CORES));
    }
    for (int stage = 0; stage < STAGES; stage++) {
      boolean isMap = stage % 2 == 0;
      if (isMap) {
        event("JobStart", "'Job ID':%s,'Stage IDs':[%s,%s]".formatted(stage / 2, stage, stage + 1));
      }
      int tasks = 2 * TASKS_EACH / STAGES * (isMap ? 4 : 1) / 5;
      nowMs += random.nextLong(isMap ? 5000 : 50);
      event(
          "StageSubmitted",
          "'Stage Info':{'Stage ID':%s,'Number of Tasks':%s,'Parent IDs':[%s],'Submission Time':%s}"
              .formatted(stage, tasks, isMap ? "" : stage - 1, nowMs));
      nowMs = tasks(stage, tasks, nowMs);
    }
    event("ApplicationEnd", "'Timestamp':%s".formatted(nowMs));
    return nowMs;
  }

  private long tasks(int stage, int count, long startMs) {
    long[] freeMs = new long[EXECUTORS * CORES];
    Arrays.fill(freeMs, startMs);
    for (int task = 0; task < count; task++) {
      int slot = task % freeMs.length;
      long lengthMs = random.nextLong(2000, 20_000);
      log.append("{\"Event\":\"SparkListenerTaskEnd\",\"Stage ID\":")
          .append(stage)
          .append(",\"Task Info\":{\"Index\":")
          .append(task)
          .append(",\"Executor ID\":\"")
          .append(slot % EXECUTORS)
          .append("\",\"Launch Time\":")
          .append(freeMs[slot])
          .append(",\"Finish Time\":")
          .append(freeMs[slot] + lengthMs)
          .append("},\"Task Metrics\":{\"Executor CPU Time\":")
          .append(lengthMs * 500_000)
          .append("}}\n");
      freeMs[slot] += lengthMs;
    }
    return Arrays.stream(freeMs).max().orElse(startMs);
  }

  private void event(String name, String fields) {
    log.append(("{'Event':'SparkListener" + name + "'," + fields + "}\n").replace('\'', '"'));
  }
}
