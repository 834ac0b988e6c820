package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which calculator wins, and at which CPU use the other would. */
class CalculatorVerdictTest {
  private static final String CALCULATORS = "calculator=default,dominant";

  /** A real ResourceManager's logs, which say 1 vcore where 4 were asked for, and Spark's. */
  private static final Path HISTORY = Path.of("src/test/resources/default-calculator");

  @TempDir Path home;

  /**
   * Two applications of 1,000 s each ask for 6 of a node's 8 cores. Booked, they run in turn, for a
   * mean of 1,500 s. Unbooked, they run together and take 1,500 s × their use, or 1,000 s if that
   * is more.
   */
  private SmallCluster twoApplications(String figures) {
    return new SmallCluster(home)
        .set("nodes.worker.count", 1)
        .set(CAPACITY + "maximum-am-resource-percent", 1)
        .set(CAPACITY + "root.etl.user-limit-factor", 2)
        .set(CAPACITY + "root.ml.user-limit-factor", 2)
        .set("yarn.scheduler.maximum-allocation-vcores", 8)
        .submit("a", 0, "etl", tasks(1, 1, 1000) + ",'vcores':6" + figures)
        .submit("b", 5, "ml", tasks(1, 1, 1000) + ",'vcores':6" + figures);
  }

  /** With 6 cores, together they take 2,000 s × their use, which is 1,500 s at 75%. */
  private SmallCluster onSixCores(String figures) {
    return twoApplications(figures).set("nodes.worker.cores", 6);
  }

  @Test
  void theWinnerChangesWhereSlowingCostsAsMuchAsWaiting() throws IOException {
    SmallCluster cluster = onSixCores("");

    JsonNode result = cluster.run("compare", "--vary", CALCULATORS, "--json").done().json();

    assertThat(result.at("/verdict/winner/calculator").asText()).isEqualTo("dominant");
    assertThat(result.at("/assumed_cpu/at_half/verdict/winner/calculator").asText())
        .isEqualTo("default");
    JsonNode change = result.at("/assumed_cpu/winner_changes/0");
    assertThat(change.get("use").asDouble()).isCloseTo(0.75, within(0.01));
    assertThat(change.at("/below/calculator").asText()).isEqualTo("default");
    assertThat(
            Double.parseDouble(
                rows(cluster.out().resolve("comparison.csv"))
                    .get(1)
                    .get("half_cpu_runtime_change")))
        .isCloseTo(0.5, within(0.01));
    assertThat(
            headroom("compare", home, "--vary", CALCULATORS, "--out", cluster.out()).done().out())
        .containsSubsequence(
            "calculator=dominant wins",
            "This rests on assumed CPU use",
            "At half that use: calculator=default wins",
            "The winner changes at a CPU use of about 75%: below that, calculator=default is ahead");
    assertThat(cluster.out().resolve("report.html"))
        .content()
        .contains("The winner changes at", "Mean runtime by assumed CPU use");
  }

  @Test
  void itIsSoughtAboveTheAssumedUseToo() throws IOException {
    assertThat(
            onSixCores("")
                .run("compare", "--vary", CALCULATORS, "--set", "assumed-cpu=0.2")
                .done()
                .out())
        .contains("calculator=default wins", "about 75%: above that, calculator=dominant is ahead");
  }

  @Test
  void aWinnerAtEveryUseIsSaidToBeOne() throws IOException {
    assertThat(
            twoApplications("")
                .set("nodes.worker.cores", 10)
                .run("compare", "--vary", CALCULATORS)
                .done()
                .out())
        .contains("The order does not change: calculator=default is ahead");
  }

  @Test
  void aTieAtFullUseIsNoWin() throws IOException {
    assertThat(twoApplications("").run("compare", "--vary", CALCULATORS).done().out())
        .contains("No variant wins", "At half that use: calculator=default wins");
  }

  @Test
  void aSchedulerThatBooksVcoresCountsAsAnotherCalculator() throws IOException {
    assertThat(onSixCores("").run("compare", "--vary", "scheduler=capacity,fair").done().out())
        .contains("below that, scheduler=capacity is ahead of scheduler=fair");
  }

  @Test
  void withCpuFiguresNothingIsAssumed() throws IOException {
    assertThat(onSixCores(",'cpu':0.9").run("compare", "--vary", CALCULATORS).done().out())
        .contains(
            "calculator=dominant wins",
            "CPU contention costs the mean application 0 ms, against 13 min")
        .doesNotContain("assumed", "half", "looks faster");
  }

  @Test
  void anyAnswerThatRestsOnAssumedUseIsGivenAtHalfOfIt() throws IOException {
    Shell shell =
        twoApplications("")
            .run("compare", "--vary", "nodes.worker.cores=6,12", "--target", "mean_runtime<=20m");

    assertThat(shell.out())
        .contains(
            "nodes.worker.cores=12 wins",
            "At half that use: No variant wins",
            "At half that use, with nodes.worker.cores=6: Target mean_runtime<=20m is met")
        .doesNotContain("The winner");
  }

  @Test
  void theCoresOfSparksLogLetTheCalculatorsDiffer() throws IOException {
    JsonNode result = compareHistory("--history", HISTORY.resolve("spark")).json();

    assertThat(home.resolve("mine/workload.jsonl"))
        .content()
        .contains("\"memory_mb\":3072,\"vcores\":4");
    assertThat(result.at("/variants/1/against_baseline/cluster/verdict").asText())
        .isEqualTo("loses");
    assertThat(result.at("/verdict/sentence").asText())
        .startsWith("calculator=default wins as simulated");
  }

  @Test
  void theResourceManagersLogAloneCannotTell() throws IOException {
    JsonNode result = compareHistory().json();

    assertThat(result.at("/variants/1/against_baseline/cannot_tell").asText())
        .contains("Add their Spark event logs");
    assertThat(result.at("/variants/1/against_baseline/cluster/verdict").asText())
        .isEqualTo("unknown");
    assertThat(result.get("verdict").isNull()).isTrue();
  }

  private Shell compareHistory(Object... more) {
    List<Object> words =
        new ArrayList<>(
            List.of(
                "init",
                "--conf",
                HISTORY.resolve("conf"),
                "--nodes",
                HISTORY.resolve("nodes.json"),
                "--history",
                HISTORY.resolve("logs"),
                "--out",
                home.resolve("mine")));
    words.addAll(List.of(more));
    headroom(words.toArray()).done();
    return headroom(
            "compare",
            home.resolve("mine"),
            "--vary",
            CALCULATORS,
            "--tables-only",
            "--json",
            "--out",
            home.resolve("out"))
        .done();
  }
}
