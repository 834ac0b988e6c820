package headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
  @TempDir Path folder;

  @Test
  void flagsReachTheImportAndTheResultIsJson() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"), "submit,duration,label\n0,10s,x\n5,10s,x\n9,1s,x\n");
    String json =
        headroom(
            "import",
            jobs,
            "--out",
            folder.resolve("w.jsonl"),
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

  @Test
  void initPassesOnTheOptionsOfAPlugin() throws IOException {
    Path cluster = Shell.EXAMPLES.resolve("cluster");
    Shell shell =
        Shell.headroom(
            "init",
            "--conf",
            cluster.resolve("conf"),
            "--nodes",
            cluster.resolve("nodes.json"),
            "--history",
            cluster.resolve("resourcemanager.log.gz"),
            "--option",
            "to=1h",
            "--out",
            folder,
            "--json");
    // Options are named as their flags are, so this one stands in for a plug-in's.
    assertThat(shell.done().json().at("/history/span_ms").asLong()).isBetween(1L, 3_600_000L);
  }

  /** The log is that of a simulated cluster, so what the applications really asked for is known. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aReplayedLogGivesTheRecordedTimesAndDoesNotKeepTheWaiting(long seed) throws IOException {
    Files.writeString(folder.resolve("true.jsonl"), workload(new SplittableRandom(seed)));
    double crowdedMs = meanRuntimeMs("true.jsonl", 3);
    Files.writeString(folder.resolve("rm.log"), SimulatedLog.of(folder.resolve("out")));
    headroom("import", folder.resolve("rm.log"), "--out", folder.resolve("imported.jsonl"));

    double roomyMs = meanRuntimeMs("true.jsonl", 100);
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
    headroom("run", scenario, "--tables-only", "--out", folder.resolve("out"));
    return Shell.rows(folder.resolve("out/apps.csv")).stream()
        .mapToLong(app -> Long.parseLong(app.get("runtime_ms")))
        .average()
        .orElseThrow();
  }

  private static String headroom(Object... args) {
    return Shell.headroom(args).done().out();
  }
}
