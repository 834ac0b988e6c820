package headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
  private static final long EPOCH_MS = 1_700_000_000_000L;

  @TempDir Path folder;

  @Test
  void flagsReachTheImportAndTheResultIsJson() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"), "submit,duration,label\n0,10s,x\n5,10s,x\n9,1s,x\n");
    String json =
        headroom(
            "import",
            jobs.toString(),
            "--out",
            folder.resolve("w.jsonl").toString(),
            "--json",
            "--queue",
            "a,b",
            "--to",
            "6s",
            "--drop-labels");
    assertThat(json.replaceAll("\\s", ""))
        .contains(
            "\"applications\":2",
            "\"queues\":{\"a\":1,\"b\":1}",
            "\"labels\":[]",
            "\"written_tasks\":{\"mb_seconds\":20480");
  }

  /** The log is that of a simulated cluster, so what the applications really asked for is known. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aReplayedLogGivesTheRecordedTimesAndDoesNotKeepTheWaiting(long seed) throws IOException {
    Files.writeString(folder.resolve("true.jsonl"), workload(new SplittableRandom(seed)));
    double crowdedMs = meanRuntimeMs("true.jsonl", 3);
    Files.writeString(folder.resolve("rm.log"), log());
    headroom(
        "import",
        folder.resolve("rm.log").toString(),
        "--out",
        folder.resolve("imported.jsonl").toString());

    double roomyMs = meanRuntimeMs("true.jsonl", 100);
    System.out.println(
        seed
            + " "
            + crowdedMs
            + " "
            + meanRuntimeMs("imported.jsonl", 3)
            + " "
            + roomyMs
            + " "
            + meanRuntimeMs("imported.jsonl", 100));
    assertThat(crowdedMs).as("seed %d is contended", seed).isGreaterThan(2 * roomyMs);
    assertThat(meanRuntimeMs("imported.jsonl", 3))
        .as("seed %d", seed)
        .isCloseTo(crowdedMs, within(0.05 * crowdedMs));
    assertThat(meanRuntimeMs("imported.jsonl", 100))
        .as("seed %d", seed)
        .isCloseTo(roomyMs, within(0.1 * roomyMs));
  }

  private static String workload(SplittableRandom random) {
    StringBuilder lines = new StringBuilder();
    for (int app = 1; app <= 40; app++) {
      lines.append(
          """
          {"id": "%d", "submit_ms": %d, "queue": "%s", "user": "u%d", "am": {"memory_mb": 1024}, "stages": [\
          {"name": "map", "delay_ms": 2000, "memory_mb": 1024, "durations_ms": %s},\
          {"name": "reduce", "after": ["map"], "memory_mb": 2048, "durations_ms": %s}]}
          """
              .formatted(
                  app,
                  app * 8000 + random.nextInt(8000),
                  random.nextBoolean() ? "a" : "b",
                  random.nextInt(3),
                  random.ints(2 + random.nextInt(16), 10_000, 30_000).boxed().toList(),
                  random.ints(1 + random.nextInt(3), 10_000, 30_000).boxed().toList()));
    }
    return lines.toString();
  }

  private double meanRuntimeMs(String workload, int nodes) throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.yaml"),
            """
            scheduler: capacity
            set:
              yarn.scheduler.capacity.root.queues: a,b
              yarn.scheduler.capacity.root.a.capacity: 50
              yarn.scheduler.capacity.root.b.capacity: 50
              yarn.scheduler.capacity.maximum-am-resource-percent: 0.2
            nodes: [{name: worker, count: %d, memory: 8GiB, vcores: 8}]
            workload: %s
            """
                .formatted(nodes, workload));
    headroom(
        "run", scenario.toString(), "--tables-only", "--out", folder.resolve("out").toString());
    return rows("apps.csv").stream()
        .mapToLong(app -> Long.parseLong(app.get("runtime_ms")))
        .average()
        .orElseThrow();
  }

  /** Returns the audit lines that a ResourceManager would have written for the last run. */
  private String log() throws IOException {
    SortedMap<Long, String> lines = new TreeMap<>();
    Map<String, Map<String, String>> apps = new HashMap<>();
    for (Map<String, String> app : rows("apps.csv")) {
      apps.put(app.get("app"), app);
      audit(lines, app.get("submit_ms"), app, "Submit Application Request", "");
      audit(lines, app.get("am_start_ms"), app, "Register App Master", "");
    }
    int number = 0;
    for (Map<String, String> container : rows("containers.csv")) {
      String details =
          "\tCONTAINERID=container_1_%s_01_%d\tRESOURCE=<memory:%s, vCores:1>"
              .formatted(container.get("app"), ++number, container.get("memory_mb"));
      audit(
          lines,
          container.get("allocated_ms"),
          apps.get(container.get("app")),
          "AM Allocated Container",
          details);
      audit(
          lines,
          container.get("finished_ms"),
          apps.get(container.get("app")),
          "AM Released Container",
          details);
    }
    return String.join("", lines.values());
  }

  private static void audit(
      SortedMap<Long, String> lines,
      String ms,
      Map<String, String> app,
      String operation,
      String details) {
    lines.merge(
        Long.parseLong(ms),
        "%s INFO RMAuditLogger: USER=%s\tOPERATION=%s\tRESULT=SUCCESS\tAPPID=application_1_%s%s\tQUEUENAME=%s\n"
            .formatted(
                Instant.ofEpochMilli(EPOCH_MS + Long.parseLong(ms)),
                app.get("user"),
                operation,
                app.get("app"),
                details,
                app.get("queue")),
        String::concat);
  }

  private List<Map<String, String>> rows(String table) throws IOException {
    List<String[]> lines =
        Files.readAllLines(folder.resolve("out").resolve(table)).stream()
            .map(line -> line.split(",", -1))
            .toList();
    String[] header = lines.get(0);
    return lines.stream()
        .skip(1)
        .map(
            cells ->
                IntStream.range(0, header.length)
                    .boxed()
                    .collect(Collectors.toMap(i -> header[i], i -> cells[i])))
        .toList();
  }

  private static String headroom(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    assertThat(Main.execute(new PrintWriter(out), new PrintWriter(err), args))
        .as("%s", err)
        .isZero();
    return out.toString();
  }
}
