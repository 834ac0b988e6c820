package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Spark was recorded, changed and recorded again. The forecasts read only the first run. */
class ForecastTest {
  private static final Path RECORDINGS = Path.of("src/test/resources/recordings");
  private static final Map<String, Path> FOLDERS =
      Map.of(
          "example", Shell.EXAMPLES.resolve("spark"),
          "sleeping", RECORDINGS.resolve("sleeping"),
          "computing", RECORDINGS.resolve("computing"));

  @TempDir static Path home;

  @BeforeAll
  static void importTheRecordings() {
    FOLDERS.forEach(
        (name, folder) ->
            headroom(
                    "init",
                    "--conf",
                    folder.resolve("conf"),
                    "--nodes",
                    folder.resolve("nodes.json"),
                    "--history",
                    folder.resolve("rm.log.gz"),
                    folder.resolve("spark"),
                    "--out",
                    home.resolve(name))
                .done());
  }

  /**
   * The manual's table of accuracy: the error of the mean runtime, and of the median application.
   */
  @ParameterizedTest
  @CsvSource({
    "example, recorded, , 4, 3",
    "example, repeated, , 5, 5",
    "example, three_nodes, nodes.worker.count=3, -2, 4",
    "example, eight_cores, spark.executor.cores=8, 12, 12",
    "example, two_nodes, nodes.worker.count=2, 27, 26",
    "sleeping, recorded, , -2, 2",
    "sleeping, dynamic, spark.dynamicAllocation.enabled=true spark.dynamicAllocation.maxExecutors=2, 5, 6",
    "sleeping, dominant, calculator=dominant, 21, 9",
    "computing, recorded, nodes.worker.cores=2, 0, 1",
    "computing, four_cores, nodes.worker.cores=2 spark.executor.cores=4, -16, 19"
  })
  void theErrorsAreThoseOfTheManual(
      String recording, String column, String changes, int meanPercent, int medianPercent)
      throws IOException {
    Path out = home.resolve(recording + "-" + column);
    List<Object> words =
        new ArrayList<>(List.of("run", home.resolve(recording), "--tables-only", "--out", out));
    for (String change : changes == null ? new String[0] : changes.split(" ", -1)) {
      words.addAll(List.of("--set", change));
    }
    headroom(words.toArray()).done();
    double[] forecastMs = column(out.resolve("apps.csv"), "runtime_ms");
    double[] trueMs = column(FOLDERS.get(recording).resolve("runtimes.csv"), column + "_ms");
    int apps = trueMs.length;
    double[] errors =
        IntStream.range(0, apps)
            .mapToDouble(app -> Math.abs(forecastMs[app] / trueMs[app] - 1))
            .sorted()
            .toArray();
    double meanError = Arrays.stream(forecastMs).sum() / Arrays.stream(trueMs).sum() - 1;
    double medianError = (errors[apps / 2] + errors[(apps - 1) / 2]) / 2;
    assertThat(100 * meanError).isCloseTo(meanPercent, within(0.5));
    assertThat(100 * medianError).isCloseTo(medianPercent, within(0.5));
  }

  @Test
  void aQueuesPropertyReachesOnlyItsApplications() throws IOException {
    Path out = home.resolve("queue");
    headroom(
            "run",
            home.resolve("example"),
            "--set",
            "queue.adhoc.spark.executor.memory=2688m",
            "--tables-only",
            "--out",
            out)
        .done();
    Map<String, String> queues =
        rows(out.resolve("apps.csv")).stream()
            .collect(Collectors.toMap(app -> app.get("app"), app -> app.get("queue")));
    assertThat(
            rows(out.resolve("containers.csv")).stream()
                .filter(row -> row.get("stage").equals("executor"))
                .map(row -> queues.get(row.get("app")) + " " + row.get("memory_mb"))
                .distinct())
        .containsExactlyInAnyOrder("root.etl 2048", "root.adhoc 3072");
  }

  /** Each waited ten minutes, for its master or for its executors, and then ran for one. */
  @ParameterizedTest
  @CsvSource({
    "client, true, 600000",
    "client, false, 600000",
    "cluster, true, 0",
    "cluster, false, 0"
  })
  void aRecordedWaitIsNotReplayed(String mode, boolean dynamic, long readyMs, @TempDir Path folder)
      throws IOException {
    long startMs = 1_700_000_000_000L;
    Files.writeString(
        folder.resolve("log"),
        """
        {"Event":"SparkListenerBlockManagerAdded","Block Manager ID":{"Executor ID":"driver"},"Timestamp":%s}
        {"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.submit.deployMode":"%s","spark.dynamicAllocation.enabled":"%s"}}
        {"Event":"SparkListenerApplicationStart","App ID":"a","Timestamp":%s,"User":"ana"}
        {"Event":"SparkListenerExecutorAdded","Timestamp":%s,"Executor ID":"1","Executor Info":{"Total Cores":4,"Request Time":%s}}
        {"Event":"SparkListenerApplicationEnd","Timestamp":%s}
        """
            .formatted(
                startMs + readyMs,
                mode,
                dynamic,
                startMs,
                startMs + 605_000,
                startMs + readyMs + 500,
                startMs + 665_000));
    headroom(
            "import",
            folder.resolve("log"),
            "--queue",
            "etl",
            "--out",
            folder.resolve("spark.jsonl"))
        .done();
    SmallCluster cluster = new SmallCluster(folder).set("workload", "spark.jsonl");
    cluster.run("run").done();
    Map<String, String> app = rows(cluster.out().resolve("apps.csv")).get(0);
    assertThat(Long.parseLong(app.get("runtime_ms"))).isBetween(65_000L, 70_000L);
    assertThat(app).containsEntry("recorded_start_ms", "" + readyMs);
  }

  private static double[] column(Path table, String name) throws IOException {
    return rows(table).stream()
        .sorted(Comparator.comparing(row -> row.get("app")))
        .mapToDouble(row -> Double.parseDouble(row.get(name)))
        .toArray();
  }
}
