package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.planner.output.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One application runs at a time, and a long and a short one are submitted together. */
class CloseRacesTest {
  private static final String AT_ONCE = CAPACITY + "root.etl.max-parallel-apps";

  @TempDir Path home;
  private SmallCluster longFirst;
  private String swapped;

  @BeforeEach
  void makeCluster() throws IOException {
    longFirst =
        new SmallCluster(home)
            .set(AT_ONCE, 1)
            .submit("long", 0, "etl", tasks(1, 1, 600))
            .submit("short", 0, "etl", tasks(1, 1, 10));
    new SmallCluster(home.resolve("swapped"))
        .submit("short", 0, "etl", tasks(1, 1, 10))
        .submit("long", 0, "etl", tasks(1, 1, 600))
        .write();
    swapped = "workload=w.jsonl,swapped/w.jsonl";
  }

  @Test
  void winningARaceIsNoGain() throws IOException {
    assertThat(longFirst.run("compare", "--vary", swapped, "--shifts", 0).done().out())
        .contains("Gaining: queue root.etl", "workload=swapped/w.jsonl wins")
        .doesNotContain("shift");

    assertThat(longFirst.run("compare", "--vary", swapped).done().out())
        .contains(
            "Over 8 shifts of timing",
            "Too close to call: queue root.etl (−49%)",
            "No variant wins")
        .doesNotContain("Gaining");
    Map<String, String> row = rows(longFirst.out().resolve("comparison.csv")).get(1);
    assertThat(row).containsEntry("verdict", "too_close").containsEntry("shifts", "8");
    // Whichever is second waits for the other, so the mean is about 310 s or 605 s.
    assertThat(Double.parseDouble(row.get("mean_runtime_low_ms")))
        .isCloseTo(310_000, within(6000.0));
    assertThat(Double.parseDouble(row.get("mean_runtime_high_ms")))
        .isCloseTo(605_000, within(6000.0));
  }

  @Test
  void aGainLargerThanTheSpreadStands() throws IOException {
    JsonNode result =
        new SmallCluster(home)
            .submit("a", 0, "etl", tasks(30, 1, 600))
            .run("compare", "--vary", "nodes.worker.count=2,8", "--json")
            .done()
            .json();

    assertThat(result.at("/variants/1/against_baseline/cluster/verdict").asText())
        .isEqualTo("gains");
    assertThat(result.at("/variants/1/against_baseline/cluster/spread_ms").asDouble())
        .isBetween(1.0, 5000.0);
    assertThat(result.at("/verdict/winner/nodes.worker.count").asText()).isEqualTo("8");
  }

  @Test
  void theRunsThatAreKeptAreTheExactOnes() throws IOException {
    longFirst.run("compare", "--vary", AT_ONCE + "=1,2").done();
    longFirst.run("run").done();

    assertThat(longFirst.out().resolve("runs/root.etl.max-parallel-apps=1/containers.csv"))
        .hasSameBinaryContentAs(longFirst.out().resolve("containers.csv"));
  }

  @Test
  void aTargetThatARaceDecidesSaysSo() throws IOException {
    Shell shell = longFirst.run("compare", "--vary", swapped, "--target", "mean_runtime<=7m");

    assertThat(shell.out())
        .containsPattern("is met: .*; missed under [1-7] of 8 shifts")
        .containsPattern("is NOT met: .*; met under [1-7] of 8 shifts");
  }

  @Test
  void shiftsAreResumedAndThoseNoLongerNeededAreDeleted() throws IOException {
    String first = longFirst.run("compare", "--vary", swapped, "--shifts", 3).done().out();
    Path kept = Folders.list(longFirst.out().resolve(".reruns")).get(0).resolve("apps.csv");
    Files.setLastModifiedTime(kept, FileTime.fromMillis(0));

    assertThat(longFirst.run("compare", "--vary", swapped, "--shifts", 3).done().out())
        .isEqualTo(first);
    assertThat(Files.getLastModifiedTime(kept).toMillis()).isZero();
    longFirst.run("compare", "--vary", swapped, "--shifts", 1).done();
    assertThat(Folders.list(longFirst.out().resolve(".reruns"))).hasSize(2);
  }

  @Test
  void aBacktestSaysThatRacesDecideItsError() throws IOException {
    Path jobs =
        Files.writeString(
            home.resolve("jobs.csv"),
            """
        id,queue,user,submit,start,finish,tasks,memory
        long,etl,ana,2023-03-14 01:00:00,2023-03-14 01:00:00,2023-03-14 01:10:00,1,1GiB
        short,etl,ana,2023-03-14 01:00:00,2023-03-14 01:10:00,2023-03-14 01:10:10,1,1GiB
        """);
    headroom("import", jobs, "--out", home.resolve("history.jsonl")).done();

    JsonNode result =
        longFirst.run("backtest", "--set", "workload=history.jsonl", "--json").done().json();

    assertThat(result.at("/cluster/runtime_error").asDouble()).isCloseTo(0, within(0.02));
    assertThat(result.at("/cluster/runtime_error_low").asDouble()).isCloseTo(-0.48, within(0.02));
    assertThat(result.at("/findings/1").asText())
        .contains("Close races decide this result, and move short by");
    assertThat(rows(longFirst.out().resolve("backtest.csv")).get(0)).containsEntry("shifts", "8");
    assertThat(longFirst.out().resolve("report.html")).content().contains("Close races decide");
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void aShiftKeepsTheWorkAndNeedsNoIdleHeartbeats(String scheduler) throws IOException {
    longFirst
        .submit("wide", 5, "ml", tasks(40, 2, 30), tasks(3, 4, 20))
        .set("scheduler", scheduler);
    Path containers = longFirst.out().resolve("containers.csv");
    longFirst.run("run").done();
    List<String> exact = Files.readAllLines(containers);
    longFirst.run("run", "--set", "timing-shift=3").done();
    List<String> shifted = Files.readAllLines(containers);
    longFirst.run("run", "--set", "timing-shift=3", "--every-heartbeat").done();

    assertThat(shifted)
        .isNotEqualTo(exact)
        .hasSameSizeAs(exact)
        .isEqualTo(Files.readAllLines(containers));
  }

  @Test
  void numbersOutOfRangeAreRefused() throws IOException {
    assertThat(longFirst.run("compare", "--shifts", -1).err())
        .contains("--shifts", "is not from 0 to 100");
    assertThat(longFirst.run("run", "--set", "timing-shift=-1").err())
        .contains("timing-shift", "is negative");
  }
}
