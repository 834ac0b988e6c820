package headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.results.RunEnd;
import headroom.planner.Study;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes that drain, and spot nodes that are lost. */
class LeavingNodesTest {
  @TempDir Path folder;
  private ScaledCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new ScaledCluster(folder);
  }

  private static final String SPARK =
      "'framework': 'spark', 'conf': {'spark.executor.memory': '6g', 'spark.dynamicAllocation.enabled': 'true', 'spark.dynamicAllocation.initialExecutors': '2', 'spark.dynamicAllocation.maxExecutors': '2', 'spark.shuffle.service.enabled': 'true'}";

  /**
   * The master runs on a node that stays. The other node joins in time for one task, which ends at
   * 160 s.
   */
  private void drainAt100s(long appEndS) {
    cluster
        .group("old", 1, "join: 1s, leave: 100s, drain: 600s")
        .group("new", 1)
        .submit(
            "a",
            0,
            "'stages': [{'name': 's', 'count': 1, 'memory_mb': 2048, 'duration_ms': 157382}, {'name': 't', 'after': ['s'], 'count': 1, 'memory_mb': 1024, 'duration_ms': %s}]"
                .formatted(1000 * (appEndS - 162)))
        .submit("b", 2000, 1, 1);
  }

  @Test
  void aDrainingNodeLeavesWhenTheApplicationThatUsedItEnds() throws IOException {
    drainAt100s(400);
    cluster.run("nodes.new.memory=2GiB").done();
    assertThat(cluster.rows("containers").get(1)).containsEntry("node", "old-0");
    assertThat(Long.parseLong(cluster.rows("containers").get(1).get("finished_ms")) / 1000)
        .isEqualTo(160);
    assertThat(Long.parseLong(cluster.rows("apps").get(0).get("finish_ms")) / 1000).isEqualTo(399);
    assertThat(cluster.history()).endsWith("100s 1 old draining", "400s 1 old drained");
  }

  @Test
  void orAtItsTimeoutAndMeanwhileItShrinksToWhatItHolds() throws IOException {
    drainAt100s(900);
    cluster.run("nodes.new.memory=2GiB").done();
    assertThat(cluster.history()).endsWith("100s 1 old draining", "700s 1 old drained");
    assertThat(cluster.rows("cluster"))
        .filteredOn(
            row -> List.of("90000", "110000", "170000", "710000").contains(row.get("time_ms")))
        .extracting(row -> row.get("nodes") + " " + row.get("total_mb"))
        .containsExactly("2 14336", "2 4096", "2 2048", "1 2048");
  }

  @ParameterizedTest
  @CsvSource({"capacity, ''", "mesos, ''", "fair, preempted", "fifo, finished"})
  void whatADrainingNodeIsGivenDependsOnTheScheduler(String scheduler, String outcome)
      throws IOException {
    cluster.scheduler = scheduler;
    cluster.group("new", 1).group("old", 1, "leave: 50s, drain: 1h").submit("a", 0, 100, 30);
    cluster.run().done();
    assertThat(
            cluster.rows("containers").stream()
                .filter(
                    row ->
                        row.get("node").equals("old-0")
                            && Long.parseLong(row.get("allocated_ms")) >= 50_000)
                .map(row -> row.get("outcome"))
                .distinct()
                .collect(Collectors.joining()))
        .isEqualTo(outcome);
    assertThat(cluster.outcomes()).doesNotContain("lost");
  }

  @Test
  void aMesosAgentLeavesWithItsLastTaskOrAtItsTimeout() throws IOException {
    cluster.scheduler = "mesos";
    cluster
        .group("old", 1, "leave: 50s, drain: 100s")
        .group("new", 1, "join: 10s")
        .submit("a", 0, 1, 80)
        .submit("b", 1000, 1, 1);
    cluster.run().done();
    assertThat(cluster.history()).endsWith("80s 1 old drained");
    cluster.run("nodes.old.drain=20s").done();
    assertThat(cluster.history()).endsWith("70s 1 old drained");
    assertThat(cluster.outcomes()).containsExactly("lost", "finished", "finished");
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void aScriptedLossTakesManyNodesWhoseWorkIsDoneAgain(String scheduler) throws IOException {
    cluster.scheduler = scheduler;
    cluster
        .group("core", 1)
        .group("task", 4, "spot: {notice: 30s, startup: 60s, losses: [{at: 200s, share: 50%}]}")
        .submit("a", 0, 59, 500);
    cluster.run("nodes.task.join=1ms").done();
    assertThat(cluster.history())
        .endsWith(
            "170s 2 task draining",
            "200s 2 task reclaimed",
            "200s 2 task ordered",
            "260s 2 task joined");
    assertThat(Collections.frequency(cluster.outcomes(), "lost")).isBetween(23, 24);
    assertThat(cluster.rows("containers"))
        .filteredOn(row -> row.get("stage").equals("s") && row.get("outcome").equals("finished"))
        .hasSize(59);
    assertThat(cluster.waitedMs("nodes_starting")).isBetween(59_000L, 60_000L);
  }

  @Test
  void aNodeThatDrainsEarlyIsReplacedOnlyAtItsLossAndNoneOutlivesItsGroup() throws IOException {
    cluster
        .group("core", 1)
        .group("task", 1, "leave: 3000s, spot: {max-lifetime: 1000s}")
        .submit("a", 4000, 1, 1);
    cluster.run().done();
    assertThat(cluster.history())
        .containsExactly(
            "880s 1 task draining",
            "880s 1 task drained",
            "1000s 1 task ordered",
            "1120s 1 task joined",
            "2000s 1 task draining",
            "2000s 1 task drained",
            "2120s 1 task ordered",
            "2240s 1 task joined",
            "3000s 1 task removed");
  }

  @Test
  void aTenthAMonthLosesAThirdOfANodeADayOfAHundred() throws IOException {
    // -ln(0.9) / 720 h is 0.000146 an hour: 351 losses in 1,000 days, give or take 19.
    cluster
        .group("task", 100, "spot: {monthly-loss: 10%, notice: 0s}")
        .submit("a", 1000 * 86_400, 1, 1);
    cluster.run("sample=100d").done();
    assertThat(
            RunSpec.load(cluster.write()).scenario().nodes().get(0).spot().meanLifetimeMs()
                / 3_600_000.0)
        .isCloseTo(1 / 0.000146, within(20.0));
    assertThat(cluster.rows("nodes"))
        .filteredOn(row -> row.get("change").equals("reclaimed"))
        .hasSizeBetween(351 - 57, 351 + 57);
    assertThat(cluster.rows("nodes").stream().map(row -> row.get("node")).distinct()).hasSize(100);
  }

  @Test
  void aBacklogIsNotBlamedOnTheFewNodesThatAreBeingReplaced() throws IOException {
    cluster.group("task", 20, "spot: {lifetime: 1h}").submit("a", 0, 20_000, 600);
    cluster.run("until=1h").done();
    assertThat(cluster.history()).anyMatch(step -> step.endsWith("ordered"));
    assertThat(cluster.waitedMs("nodes_starting")).isZero();
    assertThat(cluster.waitedMs("cluster_full")).isPositive();
  }

  @Test
  void theSeedDecidesTheLosses() throws IOException {
    cluster.group("task", 5, "spot: {lifetime: 1h}").submit("a", 20_000, 1, 1);
    assertThat(cluster.run().done().err())
        .contains("assumed:", "exponential with a mean of 1 h", "seed 0");
    List<String> first = cluster.history();
    cluster.run().done();
    assertThat(cluster.history()).isNotEmpty().isEqualTo(first);
    cluster.run("seed=1").done();
    assertThat(cluster.history()).isNotEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100s", "200s"})
  void sparkRepeatsShuffleOutputThatWasOnALostNodeEvenIfAnotherHasTakenItsName(String lossTime)
      throws IOException {
    // The spot node's executor writes one output and idles away at about 80 s. The other map ends
    // at about 160 s,
    // when the one executor that is left begins the reduces.
    cluster
        .group("core", 1)
        .group("task", 1, "spot: {notice: 0s, startup: 1s, losses: [{at: " + lossTime + "}]}")
        .submit(
            "a",
            0,
            SPARK
                + ", 'stages': [{'name': 'map', 'memory_mb': 1024, 'durations_ms': [150000, 10000]}, {'name': 'reduce', 'after': ['map'], 'memory_mb': 1024, 'count': 3, 'duration_ms': 100000}]");
    String slowRamp = "spark.dynamicAllocation.schedulerBacklogTimeout=1h";
    cluster.run(slowRamp, "nodes.task.spot=off").done();
    long undisturbedMs = Long.parseLong(cluster.rows("apps").get(0).get("finish_ms"));
    cluster.run(slowRamp).done();
    assertThat(cluster.outcomes()).doesNotContain("lost");
    assertThat(Long.parseLong(cluster.rows("apps").get(0).get("finish_ms")) - undisturbedMs)
        .isBetween(9000L, 12_000L);
  }

  @Test
  void workThatAlwaysOutlastsItsNodeEndsTheRun() throws IOException {
    cluster.group("task", 1, "spot: {max-lifetime: 2h}").submit("a", 0, 1, 3 * 3600);
    assertThat(cluster.run("sample=1d").err()).contains("its work probably outlasts its nodes");
    assertThat(Study.readSummary(cluster.out()).ending()).isEqualTo(RunEnd.Ending.STALLED);
  }
}
