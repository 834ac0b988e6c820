package headroom.cli;

import static headroom.cli.ScaledCluster.dataproc;
import static headroom.cli.ScaledCluster.factors;
import static headroom.cli.ScaledCluster.managed;
import static headroom.cli.ScaledCluster.rule;
import static headroom.cli.ScaledCluster.rules;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.results.RunEnd;
import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each vendor's policy does to a cluster. */
class AutoscalingTest {
  @TempDir Path folder;
  private ScaledCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new ScaledCluster(folder);
  }

  @Test
  void dataprocAddsHalfOfWhatIsLackingRoundedUp() throws IOException {
    // 120 GiB are allocated and 54 pending: ceil(174 / 12) = 15 workers, 5 more, and half is 3.
    cluster
        .group("core", 10)
        .policy(dataproc(100, 0, factors(0.5, 0.5, "1h")), "")
        .submit("a", 0, 173, 1000);
    cluster.run("until=250s").done();
    assertThat(cluster.history()).containsExactly("120s 3 core ordered", "240s 3 core joined");

    // 3 is less than 0.4 of 10.
    cluster.run("until=250s", "autoscaling.scaleUpMinWorkerFraction=0.4").done();
    assertThat(cluster.history()).isEmpty();
    cluster.run("until=130s", "autoscaling.scaleUpMinWorkerFraction=0.3").done();
    assertThat(cluster.history()).containsExactly("120s 3 core ordered");
  }

  @Test
  void dataprocRemovesHalfOfWhatIsSpareRoundedDown() throws IOException {
    // 50 GiB are allocated: ceil(50 / 12) = 5 workers, 5 fewer, and half is 2. Both are empty.
    cluster
        .group("core", 10)
        .policy(dataproc(100, 0, factors(0.5, 0.5, "1h")), "")
        .submit("a", 0, 49, 1000);
    cluster.run("until=130s").done();
    assertThat(cluster.history()).containsExactly("120s 2 core draining", "120s 2 core drained");
    assertThat(cluster.outcomes()).containsOnly("running");
  }

  @Test
  void dataprocActsOnTheMeanOverACooldownThatFollowsTheLastResize() throws IOException {
    // 117 GiB are pending for half of the first cooldown, so the need is 24 + 58 GiB: 7 workers.
    cluster
        .group("core", 2)
        .group("task", 0)
        .policy(dataproc(2, 50, factors(1, 1, "1h")), "groups: [core, task], startup: 50s")
        .submit("a", 60, 140, 1000);
    cluster.run("until=300s").done();
    assertThat(cluster.history())
        .containsExactly("120s 5 task ordered", "170s 5 task joined", "290s 5 task ordered");
  }

  @Test
  void dataprocSplitsByWeightAndGivesTheRestToTheOtherGroup() throws IOException {
    cluster
        .group("core", 2)
        .group("task", 0)
        .policy(dataproc(9, 50, factors(1, 1, "1h")), "groups: [core, task]")
        .submit("a", 0, 143, 1000);
    cluster.run("until=130s", "autoscaling.core.weight=1", "autoscaling.task.weight=2").done();
    assertThat(cluster.history()).containsExactly("120s 2 core ordered", "120s 8 task ordered");

    // A weight for one group alone makes the other's 0.
    cluster.run("until=130s", "autoscaling.workerConfig.weight=1").done();
    assertThat(cluster.history()).containsExactly("120s 7 core ordered", "120s 3 task ordered");
  }

  @Test
  void dataprocCountsCoresFromImage22() throws IOException {
    cluster.scheduler = "fair";
    // The 36 vcores that are pending take two more workers, and the 9 GiB only one.
    cluster
        .group("core", 2)
        .policy(dataproc(9, 0, factors(1, 1, "1h")), "")
        .submit(
            "a",
            0,
            "'stages': [{'name': 's', 'count': 20, 'memory_mb': 1024, 'vcores': 4, 'duration_ms': 900000}]");
    cluster.run("until=130s").done();
    assertThat(cluster.history()).containsExactly("120s 2 core ordered");
    cluster.run("until=130s", "autoscaling.image=2.1.5-debian11").done();
    assertThat(cluster.history()).containsExactly("120s 1 core ordered");
  }

  @Test
  void dataprocAddsNoNodeDuringADrainButCancelsIt() throws IOException {
    // The first application has used all four nodes and stays, so the two that are spare cannot
    // leave.
    cluster
        .group("core", 4)
        .policy(dataproc(9, 0, factors(1, 1, "1h")), "")
        .submit(
            "a",
            0,
            "'stages': [{'name': 's', 'memory_mb': 1024, 'count': 47, 'duration_ms': 9000}, {'name': 't', 'after': ['s'], 'memory_mb': 1024, 'count': 1, 'duration_ms': 900000}]")
        .submit("b", 121, 100, 900);
    cluster.run("until=370s").done();
    assertThat(cluster.history())
        .containsExactly("120s 2 core draining", "240s 2 core returned", "360s 5 core ordered");

    cluster.run("until=370s", "autoscaling.image=2.1.4").done();
    assertThat(cluster.history()).containsExactly("120s 2 core draining");
    assertThat(Shell.headroom("explain", cluster.out()).done().out())
        .contains("It adds no node while others drain");
  }

  @Test
  void emrAddsOneNodeInFifteenMinutes() throws IOException {
    // The cooldown ends at 630 + 300 s, and the next data point is that of 1,200 s.
    cluster
        .group("core", 2)
        .policy(rules(2, 10, rule("out", "YARNMemoryAvailablePercentage LESS_THAN 15", 1, 300)), "")
        .submit("a", 10, 200, 5000);
    Shell run = cluster.run("until=1300s").done();
    assertThat(cluster.history())
        .containsExactly("300s 1 core ordered", "630s 1 core joined", "1200s 1 core ordered");
    assertThat(run.err())
        .contains(
            "never shrinks core",
            "assumed: a node joins 5 min 30 s after its order",
            "the largest resulting size wins");
  }

  @Test
  void thePendingRatioIsPendingOverAllocatedContainers() throws IOException {
    // With containers of 3 GiB and a master, five nodes hold 20, and 30 are pending.
    cluster
        .group("core", 5)
        .policy(
            rules(2, 10, rule("out", "ContainerPendingRatio GREATER_THAN_OR_EQUAL 1.5", 1, 0)), "")
        .submit(
            "a",
            0,
            "'stages': [{'name': 's', 'count': 49, 'memory_mb': 3072, 'duration_ms': 900000}]");
    cluster.run("until=310s").done();
    assertThat(cluster.history()).containsExactly("300s 1 core ordered");
    cluster.run("until=310s", "autoscaling.ComparisonOperator=GREATER_THAN").done();
    assertThat(cluster.history()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "14, PERCENT_CHANGE_IN_CAPACITY, 20, 2 core ordered",
    "10, PERCENT_CHANGE_IN_CAPACITY, -5, 1 core removed",
    "10, EXACT_CAPACITY, 4, 6 core removed",
    "10, CHANGE_IN_CAPACITY, 99, 10 core ordered"
  })
  void aRuleResizesWithinTheConstraintsAndAnEmptyNodeLeavesAtOnce(
      int nodes, String type, int amount, String change) throws IOException {
    cluster
        .group("core", nodes)
        .policy(rules(2, 20, rule("r", "AppsRunning GREATER_THAN 0", 1, 0)), "")
        .submit("a", 0, 1, 900);
    cluster
        .run(
            "until=310s",
            "autoscaling.Rules.r.AdjustmentType=" + type,
            "autoscaling.Rules.0.ScalingAdjustment=" + amount)
        .done();
    assertThat(cluster.history()).containsExactly("300s " + change);
  }

  @Test
  void ofSeveralRulesTheLargestSizeWinsOnceItHasHeldLongEnough() throws IOException {
    cluster
        .group("core", 5)
        .policy(
            rules(
                2,
                20,
                rule("in", "ContainerPendingRatio GREATER_THAN_OR_EQUAL 0", -1, 0),
                rule("out", "IsIdle LESS_THAN 1", 2, 0)),
            "")
        .submit("a", 0, 1, 2000);
    Shell run = cluster.run("until=910s", "autoscaling.out.EvaluationPeriods=3").done();
    assertThat(cluster.history())
        .containsExactly("300s 1 core removed", "600s 1 core removed", "900s 2 core ordered");
    assertThat(run.err())
        .contains("the rule 'in' (ContainerPendingRatio GREATER_THAN_OR_EQUAL 0) is always true");
  }

  @Test
  void aLongPeriodAppliesItsStatisticToSeveralDataPoints() throws IOException {
    // The data points are 1, 0, 0: one application runs at 300 s, and none after it.
    cluster
        .group("core", 2)
        .policy(rules(2, 9, rule("r", "AppsRunning GREATER_THAN 0.5", 1, 0)), "")
        .submit("a", 0, 1, 400)
        .submit("b", 1000, 1, 1);
    cluster.run("autoscaling.Period=600").done();
    assertThat(cluster.history()).isEmpty();
    cluster.run("autoscaling.Period=600", "autoscaling.Statistic=MAXIMUM").done();
    assertThat(cluster.history()).startsWith("600s 1 core ordered");
  }

  @Test
  void eachInstanceGroupOfAListHasItsOwnRules() throws IOException {
    String busy = "AppsRunning GREATER_THAN 0";
    String list =
        "[{'InstanceGroupType': 'MASTER'}, {'InstanceGroupType': 'TASK', 'AutoScalingPolicy': %s}, {'InstanceGroupType': 'CORE', 'AutoScalingPolicy': %s}]"
            .formatted(rules(0, 9, rule("r", busy, 3, 0)), rules(2, 9, rule("r", busy, 1, 0)))
            .replace('\'', '"');
    cluster
        .group("core", 2)
        .group("task", 0)
        .policy(list, "groups: [core, task]")
        .submit("a", 0, 1, 900);
    cluster.run("until=310s", "autoscaling.task.MaxCapacity=2").done();
    assertThat(cluster.history())
        .containsExactlyInAnyOrder("300s 1 core ordered", "300s 2 task ordered");
  }

  @Test
  void managedScalingAddsCoreThenOnDemandThenSpotAndRemovesThemInReverse() throws IOException {
    // 96 GiB take 8 nodes: the 2 core nodes, 1 on demand and 5 spot.
    cluster
        .group("core", 2)
        .group("spot", 0, "spot: {max-lifetime: 1d}")
        .group("task", 0)
        .policy(managed(2, 10, 2, 3), "groups: [core, spot, task]")
        .submit("a", 0, 95, 400)
        .submit("b", 2000, 1, 1);
    Shell run = cluster.run().done();
    assertThat(cluster.history())
        .startsWith(
            "10s 1 task ordered", "10s 5 spot ordered", "340s 5 spot joined", "340s 1 task joined");
    assertThat(cluster.history())
        .filteredOn(step -> step.endsWith("removed") || step.endsWith("drained"))
        .last()
        .asString()
        .contains("task");
    assertThat(cluster.rows("cluster")).last().extracting(row -> row.get("nodes")).isEqualTo("2");

    String standIn = "stand-in, not Amazon's algorithm";
    assertThat(run.out()).contains(standIn);
    assertThat(cluster.out().resolve("summary.json")).content().contains(standIn);
    assertThat(Shell.headroom("explain", cluster.out()).done().out()).contains(standIn);
  }

  @Test
  void managedScalingShrinksAfterFiveMinutesButSparesSparksNodes() throws IOException {
    // Four executors of 9 GiB take a node each, and all but one are given back after a minute.
    cluster
        .group("core", 4)
        .policy(managed(1, 4, 4, 4), "")
        .submit(
            "a",
            0,
            "'framework': 'spark', 'conf': {'spark.executor.memory': '8g', 'spark.dynamicAllocation.enabled': 'true', 'spark.dynamicAllocation.initialExecutors': '4', 'spark.shuffle.service.enabled': 'true'},"
                + " 'stages': [{'name': 's', 'memory_mb': 1024, 'durations_ms': [9000, 9000, 9000, 900000]}]")
        .submit("b", 2000, 1, 1);
    cluster.run("yarn.scheduler.maximum-allocation-mb=12288").done();
    long endS = Long.parseLong(cluster.rows("apps").get(0).get("finish_ms")) / 1000;
    assertThat(cluster.history()).containsExactly((endS / 10 + 1) * 10 + "s 3 core removed");
  }

  @Test
  void waitingIsChargedToTheCooldownThenToTheStartThenToTheMaximum() throws IOException {
    cluster
        .group("core", 2)
        .policy(dataproc(4, 0, factors(1, 1, "1h")), "startup: 100s")
        .submit("a", 0, 99, 1000);
    cluster.run("until=600s", "autoscaling.cooldownPeriod=200s").done();
    assertThat(cluster.waitedMs("cooldown")).isBetween(197_000L, 200_000L);
    assertThat(cluster.waitedMs("nodes_starting")).isEqualTo(100_000);
    assertThat(cluster.waitedMs("cluster_full")).isBetween(298_000L, 300_000L);
    assertThat(Shell.headroom("explain", cluster.out()).done().out())
        .contains(
            "Group core had 2 nodes on order, and a node takes 1 min 40 s to start",
            "cooldown of 3 min 20 s",
            "autoscaling.core.basicAlgorithm.cooldownPeriod=120",
            "at its policy's maximum of 4 nodes",
            "autoscaling.core.workerConfig.maxInstances=8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void aClusterGrowsFromNothingAndShrinksBack(String scheduler) throws IOException {
    cluster.scheduler = scheduler;
    cluster
        .group("task", 0)
        .policy(
            rules(
                0,
                3,
                rule("out", "ContainerPending GREATER_THAN 0", 3, 0),
                rule("in", "IsIdle GREATER_THAN 0", -3, 0)),
            "startup: 20m")
        .submit("a", 0, 5, 60)
        .submit("b", 3010, 5, 60);
    cluster.run().done();
    assertThat(cluster.history())
        .containsExactly(
            "300s 3 task ordered",
            "1500s 3 task joined",
            "1800s 3 task removed",
            "3300s 3 task ordered",
            "4500s 3 task joined");
    assertThat(cluster.rows("apps")).extracting(row -> row.get("state")).containsOnly("finished");
  }

  @Test
  void aRunStallsThoughItsPolicyAndItsSpotNodesGoOnForEver() throws IOException {
    cluster
        .group("core", 2, "spot: {lifetime: 5m}")
        .policy(dataproc(4, 0, factors(1, 1, "1m")), "")
        .submit("a", 0, 1, 1);
    cluster.run("nodes.core.label=x", "yarn.node-labels.enabled=true");
    assertThat(Study.readSummary(cluster.out()).ending()).isEqualTo(RunEnd.Ending.STALLED);
  }

  @Test
  void aPolicyThatNeverActsChangesNoDecision() throws IOException {
    cluster
        .group("core", 2)
        .group("task", 1)
        .group("other", 2)
        .policy(dataproc(9, 50, factors(0, 0, "1h")), "groups: [core, task]")
        .submit("a", 0, 200, 100);
    assertThat(cluster.run().done().err())
        .contains("never grows the cluster", "never shrinks the cluster");
    var scaled = cluster.rows("containers");
    cluster.run("autoscaling=off").done();
    assertThat(cluster.rows("containers")).isEqualTo(scaled);
    assertThat(cluster.out().resolve("nodes.csv")).doesNotExist();
  }

  @Test
  void compareVariesThePolicysFileAndItsValues() throws IOException {
    cluster
        .group("core", 2)
        .policy(dataproc(4, 0, factors(1, 1, "1h")), "")
        .submit("a", 0, 400, 100);
    Files.writeString(folder.resolve("managed.json"), managed(2, 6, 6, 6));
    Shell files =
        Shell.headroom(
                "compare",
                cluster.write(),
                "--vary",
                "autoscaling.policy=none,policy,managed.json",
                "--shifts",
                0,
                "--tables-only",
                "--out",
                cluster.out())
            .done();
    assertThat(files.out())
        .contains("autoscaling.policy=managed.json does best", "stand-in, not Amazon's algorithm");
    Shell values =
        Shell.headroom(
                "compare",
                cluster.write(),
                "--vary",
                "autoscaling.core.maxInstances=3..9:3",
                "--shifts",
                0,
                "--tables-only",
                "--out",
                folder.resolve("values"))
            .done();
    assertThat(values.out()).contains("autoscaling.core.maxInstances=9 does best");
  }

  @Test
  void planRefusesToCountTheNodesOfAnAutoscaledGroupAndLimitsShowsItsStart() throws IOException {
    cluster.group("core", 3).policy(dataproc(40, 0, factors(1, 1, "1h")), "").submit("a", 0, 1, 1);
    Shell plan =
        Shell.headroom(
            "plan",
            cluster.write(),
            "--size",
            "core",
            "--target",
            "p95_wait<=1m",
            "--out",
            cluster.out());
    assertThat(plan.status()).isEqualTo(2);
    assertThat(plan.err())
        .contains("--set autoscaling=off", "autoscaling.core.workerConfig.maxInstances");
    assertThat(Shell.headroom("limits", cluster.write(), "--json").done().out())
        .contains("" + 3 * 12 * 1024)
        .doesNotContain("" + 40 * 12 * 1024);
  }
}
