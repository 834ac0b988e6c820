package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.reports.stats.GroupStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only work that was done can meet a target. */
class VerdictsTest {
  private static final String SHORT = tasks(1, 1, 60);
  private static final String TOO_LARGE = tasks(1, 999, 60);

  @TempDir Path home;
  private SmallCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new SmallCluster(home);
  }

  @Test
  void anApplicationThatStartsAtOnceAndFailsMissesAWaitTarget() throws IOException {
    Shell shell =
        cluster.submit("a", 0, "etl", SHORT, TOO_LARGE).run("run", "--target", "max_wait<=1m");

    assertThat(shell.status()).isEqualTo(1);
    assertThat(rows(cluster.out().resolve("apps.csv")).get(0))
        .containsEntry("state", "failed")
        .containsEntry("wait_ms", "0");
  }

  @Test
  void soDoesOneThatIsCutOff() throws IOException {
    cluster.submit("a", 0, "etl", SHORT);

    assertThat(cluster.run("run", "--set", "until=30s", "--target", "p50_wait<=1m").status())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "root.etl", "default"})
  void aRejectedApplicationCountsInItsQueueHoweverItGotThere(String queue) throws IOException {
    cluster
        .set(CAPACITY + "root.etl.maximum-applications", 1)
        .set(CAPACITY + "queue-mappings", "u:user-default:etl");
    for (int i = 0; i < 10; i++) {
      cluster.submit("a" + i, i, queue, SHORT);
    }

    Shell shell = cluster.run("run", "--target", "root.etl:p95_wait<=1m", "--json");

    assertThat(shell.status()).isEqualTo(1);
    assertThat(shell.json().at("/queues/root.etl/rejected").asInt()).isEqualTo(9);
  }

  @Test
  void soDoesOneThatTheFairSchedulerRejects() throws IOException {
    cluster
        .set("scheduler", "fair")
        .set("allocations.root.aclSubmitApps", "' '")
        .set("allocations.root.aclAdministerApps", "' '");

    Shell shell = cluster.submit("a", 0, "etl", SHORT).run("run", "--json");

    assertThat(shell.json().at("/queues/root.etl/rejected").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "compare", "plan", "advise"})
  void aTargetOverNoApplicationsIsAnError(String command) throws IOException {
    Shell withoutWork = cluster.run(command, "--target", "p95_wait<=1s");
    Shell idleQueue =
        cluster.submit("a", 0, "etl", SHORT).run(command, "--target", "root.ml:p95_wait<=1s");

    for (Shell shell : List.of(withoutWork, idleQueue)) {
      assertThat(shell.status()).isEqualTo(2);
      assertThat(shell.err()).contains("is about no application");
    }
  }

  @Test
  void planAcceptsNoShapeThatLosesWork() throws IOException {
    cluster
        .set("yarn.scheduler.maximum-allocation-mb", 16_384)
        .submit("nightly", 0, "ml", tasks(1, 12, 7200));
    for (int i = 0; i < 40; i++) {
      cluster.submit("q" + i, 600L * i, "etl", SHORT);
    }

    Shell shell =
        cluster.run(
            "plan",
            "--target",
            "p95_slowdown<=1.5",
            "--shapes",
            "small:8GiB:4:0.1,big:16GiB:8:9",
            "--json");

    assertThat(shell.done().json().at("/answers/0/shape").asText()).isEqualTo("big");
    assertThat(shell.out())
        .contains("Ruled out at today's load, small", "loses 1 application", "nightly");
  }

  @Test
  void planDoesNotAskForWorkThatTheScenarioAsGivenLosesToo() throws IOException {
    cluster.submit("typo", 0, "gone", SHORT).submit("a", 0, "etl", SHORT);

    assertThat(cluster.run("plan", "--target", "etl:max_wait<=2m", "--growth", "1,2").done().out())
        .contains(
            "it takes 1 worker node", "without the load of 1 application that did not finish");
  }

  @Test
  void planNamesTheStarvedQueueAndItsLimit() throws IOException {
    cluster
        .set(CAPACITY + "root.ml.max-parallel-apps", 0)
        .submit("a", 0, "etl", SHORT)
        .submit("b", 0, "ml", SHORT);

    Shell shell = cluster.run("plan", "--target", "max_wait<=1m");

    assertThat(shell.status()).isEqualTo(1);
    assertThat(shell.out())
        .containsSubsequence(
            "no number of worker nodes meets",
            "Starved",
            "root.ml",
            "root.ml.max-parallel-apps = 0");
  }

  @Test
  void planSaysWhenMaxNodesEndedTheSearch() throws IOException {
    Shell shell =
        cluster
            .submit("a", 0, "etl", tasks(100, 4, 600))
            .run("plan", "--target", "max_slowdown<=1.2", "--max-nodes", 4);

    assertThat(shell.status()).isEqualTo(1);
    assertThat(shell.out()).contains("ended at --max-nodes 4").doesNotContain("no number");
  }

  @Test
  void compareMeasuresThoseThatFinishInBoth() throws IOException {
    cluster.submit("short", 0, "etl", SHORT).submit("long", 0, "ml", tasks(1, 12, 3600));

    Shell shell =
        cluster.run(
            "compare",
            "--vary",
            "yarn.scheduler.maximum-allocation-mb=16384,8192",
            "--target",
            "p50_wait<=1m",
            "--json");

    JsonNode variant = shell.json().at("/variants/1");
    assertThat(variant.at("/against_baseline/cluster/runtime_change").asDouble()).isZero();
    assertThat(variant.at("/against_baseline/cluster/lost").asInt()).isEqualTo(1);
    assertThat(variant.at("/targets/0/met").asBoolean()).isFalse();
  }

  @Test
  void compareShowsTheMastersShareBetweenYarnAndMesos() throws IOException {
    Shell shell =
        cluster
            .submit("a", 0, "etl", SHORT)
            .run("compare", "--vary", "scheduler=capacity,mesos", "--json");

    // Alone on the cluster, it loses only its master's two heartbeats; the master is half its use.
    JsonNode masters = shell.done().json().at("/variants/1/masters");
    assertThat(masters.get("yarn_minus_mesos_ms").asLong()).isEqualTo(2000);
    assertThat(masters.get("due_to_masters_ms").asLong()).isBetween(1000L, 2000L);
    assertThat(masters.get("masters_memory_share").asDouble()).isBetween(0.5, 0.55);
  }

  @Test
  void aSeedThatChangesNothingGivesAWarningAndNoInterval() throws IOException {
    Shell shell = cluster.submit("a", 0, "etl", SHORT).run("compare", "--vary", "seed=1..3").done();

    assertThat(shell.err()).contains("the seed has no effect");
    assertThat(shell.out()).doesNotContain("confidence");
    assertThat(cluster.out().resolve("confidence.csv")).doesNotExist();
  }

  @Test
  void adviceHasFiguresAndARemedyThoughAnApplicationIsRejected() throws IOException {
    cluster.set("contention", "off");
    cluster.submit("ok", 0, "etl", tasks(28, 1, 600)).submit("typo", 0, "gone", SHORT);

    Shell shell = cluster.run("advise", "--json").done();

    // With the whole cluster instead of half, two waves of tasks become one.
    assertThat(shell.json().at("/advice/0/gain").asDouble()).isBetween(0.45, 0.5);
    assertThat(shell.out())
        .contains("there is no queue 'gone'", "--map-queue")
        .doesNotContain("infinite");
  }

  @ParameterizedTest
  @CsvSource({"default, 15, 1", "dominant, 2, 7"})
  void theAmLimitIsNoCureOnAFullCluster(String calculator, int gib, int vcores) throws IOException {
    cluster
        .set("calculator", calculator)
        .set("yarn.scheduler.maximum-allocation-mb", 16_384)
        .set("yarn.scheduler.maximum-allocation-vcores", 8)
        .set(CAPACITY + "root.etl.user-limit-factor", 2)
        .set(CAPACITY + "maximum-am-resource-percent", 0.01);
    for (int i = 0; i < 6; i++) {
      cluster.submit("a" + i, 0, "etl", tasks(2, gib, 600) + ",'vcores':" + vcores);
    }

    assertThat(cluster.run("run").done().out()).contains("Largest cause of waiting: cluster_full");
    assertThat(headroom("explain", cluster.out()).done().out())
        .contains("1. cluster_full: a full cluster, behind the AM limit", "only move the wait")
        .doesNotContain("Try:       " + CAPACITY + "root.etl.maximum-am");
    assertThat(cluster.run("advise", "--json").json().get("only_nodes_help").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "8h | {per_hour: 400} | {bursts: [{at: 30m, every: 1h, within: 10s, apps: %s0}]} | 2   | 4 | tasks: 4, duration: 30s | root.ml:p95_slowdown<=3",
        "720h | {per_hour: 0.01} | {per_hour: %s}                                          | 0.5 | 1 | tasks: 12, duration: 2m | root.ml:p95_slowdown<=1.5"
      })
  void twiceTheGrowthNeedsTheNodesOfTwiceTheArrivals(
      String span,
      String steady,
      String arrivals,
      String rate,
      String doubled,
      String stage,
      String target)
      throws IOException {
    String spec =
        """
        {seed: 1, duration: %s, tenants: [
          {name: bg, queue: etl, users: 5, arrivals: %s, stages: [{duration: 20s}]},
          {name: main, queue: ml, users: 5, arrivals: %s, stages: [{%s, memory: 2GiB}]}]}
        """;
    cluster.set("sample", "1h").set(CAPACITY + "maximum-am-resource-percent", 0.3);

    int grown = nodesFor(spec.formatted(span, steady, arrivals.formatted(rate), stage), 2, target);
    int generated =
        nodesFor(
            spec.formatted(span, steady.replace("400", "800"), arrivals.formatted(doubled), stage),
            1,
            target);

    assertThat((double) grown).isCloseTo(generated, within(Math.max(1, 0.15 * generated)));
  }

  private int nodesFor(String spec, int growth, String target) throws IOException {
    Path workload = home.resolve("generated.jsonl");
    headroom("generate", Files.writeString(home.resolve("spec.yaml"), spec), "--out", workload)
        .done();
    return cluster
        .run(
            "plan",
            "--set",
            "workload=" + workload,
            "--growth",
            growth,
            "--seeds",
            1,
            "--target",
            target,
            "--json")
        .done()
        .json()
        .at("/answers/0/nodes")
        .asInt();
  }

  /** Some applications fail after their work, so that the load on the others stays. */
  @ParameterizedTest
  @ValueSource(strings = {"run", "compare", "plan", "advise"})
  void failingNeverTurnsAMissedTargetIntoAMetOne(String command) throws IOException {
    int missed = 0;
    for (long seed = 0; seed < 8; seed++) {
      String statistic = GroupStatistics.STATISTICS.get(new SplittableRandom(seed).nextInt(20));
      String target = "etl:" + statistic + (statistic.endsWith("slowdown") ? "<=1.2" : "<=20s");
      if (!isMetWithFailures(command, seed, 0, target)) {
        missed++;
        assertThat(isMetWithFailures(command, seed, 0.4, target))
            .as("seed %d, %s", seed, target)
            .isFalse();
      }
    }
    assertThat(missed).isGreaterThan(3);
  }

  /** A variant is also held to the work that it sheds, which makes room for the rest. */
  @Test
  void aVariantThatMakesApplicationsFailMeetsNoTarget() throws IOException {
    for (long seed = 0; seed < 8; seed++) {
      SmallCluster random = randomCluster(seed, 0).submit("large", 0, "etl", tasks(2, 8, 600));

      Shell shell =
          random.run(
              "compare",
              "--vary",
              "yarn.scheduler.maximum-allocation-mb=8192,4096",
              "--target",
              "p50_wait<=1d",
              "--json");

      assertThat(shell.json().findValues("met"))
          .as("seed %d", seed)
          .map(JsonNode::asBoolean)
          .containsExactly(true, false);
    }
  }

  private boolean isMetWithFailures(String command, long seed, double share, String target)
      throws IOException {
    List<Object> flags = new ArrayList<>(List.of("--target", target, "--json"));
    if (command.equals("plan")) {
      flags.addAll(List.of("--max-nodes", 2));
    }
    Shell shell = randomCluster(seed, share).run(command, flags.toArray());
    assertThat(shell.status()).as(shell.err()).isIn(0, 1);
    if (!command.equals("advise")) {
      return shell.status() == 0;
    }
    List<JsonNode> verdicts = shell.json().findValues("met");
    return !verdicts.isEmpty() && verdicts.stream().allMatch(JsonNode::asBoolean);
  }

  private SmallCluster randomCluster(long seed, double failingShare) {
    var random = new SplittableRandom(seed);
    var made = new SmallCluster(home);
    for (int i = 0; i < 12; i++) {
      String work = tasks(random.nextInt(1, 9), random.nextInt(1, 4), random.nextInt(20, 200));
      String last = random.nextDouble() < failingShare ? TOO_LARGE : tasks(1, 1, 1);
      made.submit("a" + i, 10L * i, i % 3 == 2 ? "ml" : "etl", work, last);
    }
    return made;
  }
}
