package headroom.cli;

import static headroom.cli.Shell.EXAMPLES;
import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands under Mesos, and the lessons of its two examples. */
class MesosCommandsTest {
  private static final Path EXECUTOR_CORES = EXAMPLES.resolve("mesos-executor-cores");
  private static final Path STARVATION = EXAMPLES.resolve("mesos-starvation");
  private static final String CORES = "mesos.conf.spark.mesos.mesosExecutor.cores";
  private static final String REFUSAL =
      "mesos.conf.spark.mesos.rejectOfferDurationForReachedMaxCores";

  @TempDir Path out;

  @Test
  void idleFineGrainedExecutorsSlowTheBatchJob() throws IOException {
    List<Long> runtimesMs = new ArrayList<>();
    for (String cores : List.of("0", "0.1", "0.5", "1")) {
      runtimesMs.add(runtimeMs(EXECUTOR_CORES, CORES + "=" + cores, "batch"));
    }
    assertThat(runtimesMs).isSorted().doesNotHaveDuplicates();
    assertThat(runtimesMs.get(3)).isGreaterThan(runtimesMs.get(0) * 3 / 2);
    assertThat(headroom("explain", out, "--app", "batch").done().out())
        .contains("that no task uses", "spark.mesos.mesosExecutor.cores = 1");
  }

  @Test
  void smallFrameworksStarveALargeOneUntilTheirFiltersAreLonger() throws IOException {
    // Its longest task takes 4 minutes, and the small frameworks stay for 15.
    assertThat(runtimeMs(STARVATION, REFUSAL + "=120s", "large")).isEqualTo(240_000);
    assertThat(runtimeMs(STARVATION, REFUSAL + "=5s", "large")).isGreaterThan(900_000);
    assertThat(headroom("explain", out).done().out())
        .contains("1. behind", "declined it (max_cores)", REFUSAL + "=30s");
  }

  @Test
  void adviceLengthensTheFilters() throws IOException {
    assertThat(headroom("advise", STARVATION, "--out", out, "--json").done().json().get("advice"))
        .anyMatch(advice -> advice.get("set").has(REFUSAL));
  }

  @Test
  void aPlanTakesMesosKeys() throws IOException {
    // 600 tasks of 20 s in 4 minutes take 50 cores, and the long tasks 16: more than 8 agents have.
    assertThat(
            headroom(
                    "plan",
                    STARVATION,
                    "--set",
                    REFUSAL + "=120s",
                    "--size",
                    "agent",
                    "--target",
                    "mean_slowdown<=1.03",
                    "--out",
                    out,
                    "--json")
                .done()
                .json()
                .at("/answers/0/nodes")
                .asInt())
        .isEqualTo(9);
  }

  @Test
  void oneWorkloadRunsUnderYarnAndMesos() throws IOException {
    headroom(
            "compare",
            Shell.question("am-limit"),
            "--vary",
            "scheduler=capacity,mesos",
            "--out",
            out)
        .done();
    List<Map<String, String>> variants = rows(out.resolve("comparison.csv"));
    assertThat(variants)
        .extracting(row -> row.get("scheduler"))
        .containsExactly("capacity", "mesos");
    // Mesos has no limit on masters.
    assertThat(variants)
        .extracting(row -> Double.parseDouble(row.get("max_wait_ms")) > 60_000)
        .containsExactly(true, false);
  }

  @Test
  void offersAreWrittenOnlyOnRequest() throws IOException {
    Path offers = out.resolve("offers.csv");
    headroom("run", STARVATION, "--tables-only", "--out", out).done();
    assertThat(offers).doesNotExist();
    headroom("run", STARVATION, "--set", "mesos.offers=true", "--tables-only", "--out", out).done();
    assertThat(Files.readAllLines(offers).get(0))
        .isEqualTo(
            "time_ms,app,queue,node,allocator_stage,offered_mb,offered_vcores,used_mb,used_vcores,outcome,refuse_ms");
    assertThat(Files.readAllLines(offers).get(1))
        .matches("0,large,root\\.\\*,agent-\\d,2,32768,8,8192,8,launched,5000");
  }

  @Test
  void limitsShowAQuotaOfCpus() {
    String table =
        headroom(
                "limits",
                STARVATION,
                "--set",
                "mesos.quotas.etl.guarantees.mem=1024",
                "--set",
                "mesos.quotas.etl.limits.cpus=10.5")
            .done()
            .out();
    assertThat(table.replaceAll(" +", " ").lines())
        .startsWith(
            "queue guarantee_mb maximum_mb headroom_mb guarantee_vcores maximum_vcores",
            "root.* 0 327,680 326,656 0 80",
            "root.etl 1,024 327,680 327,680 0 10.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "weights: {etl: 0}                        | is not positive",
        "quotas: {eng/ml: {limits: {cpus: 1}}}    | only a top-level role",
        "quotas: {etl: {guarantees: {cpus: 2}, limits: {cpus: 1}}} | above its limit",
        "reservations: {agent: {etl: {mem: 2048}}} | more than each node",
        "conf: {spark.executor.memory: lots}      | not an amount of memory"
      })
  void aBadSettingIsRefusedWithItsLine(String setting, String cause) throws IOException {
    Path scenario =
        Files.writeString(
            out.resolve("scenario.yaml"),
            """
            scheduler: mesos
            nodes: [{name: agent, memory: 1GiB, vcores: 4}]
            mesos:
              %s
            """
                .formatted(setting));
    Shell limits = headroom("limits", scenario);
    assertThat(limits.status()).isEqualTo(2);
    assertThat(limits.err()).contains("scenario.yaml:4", cause);
  }

  private long runtimeMs(Path scenario, String setting, String app) throws IOException {
    headroom("run", scenario, "--set", setting, "--tables-only", "--out", out).done();
    return rows(out.resolve("apps.csv")).stream()
        .filter(row -> row.get("app").equals(app))
        .mapToLong(row -> Long.parseLong(row.get("runtime_ms")))
        .findFirst()
        .orElseThrow();
  }
}
