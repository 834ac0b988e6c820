package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviseCommandTest {
  @TempDir Path home;

  /** One user of etl, who may take half of the cluster, has work for all of it. */
  private SmallCluster halfUsed() {
    return new SmallCluster(home).set("contention", "off").submit("a", 0, "etl", tasks(28, 1, 600));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 30})
  void runsAreBounded(int runs) throws IOException {
    var cluster = halfUsed();
    for (int i = 1; i < 25; i++) {
      cluster.submit("b" + i, 40L * i, "ml", tasks(4, 2, 100));
    }
    JsonNode advice = cluster.run("advise", "--runs", runs, "--json").done().json();

    assertThat(advice.get("runs").asInt()).isBetween(Math.min(2, runs), runs);
  }

  @Test
  void noRunsAreRefused() throws IOException {
    assertThat(halfUsed().run("advise", "--runs", 0).err()).contains("--runs", "use 1 or more");
  }

  @Test
  void thatNoSettingHelpsIsSaidOfThoseTried() throws IOException {
    Shell shell =
        halfUsed()
            .set(CAPACITY + "root.etl.user-limit-factor", 2)
            .submit("b", 0, "etl", tasks(300, 1, 600))
            .run("advise", "--runs", 50, "--target", "max_runtime<=15m")
            .done();

    assertThat(shell.out())
        .containsPattern("None of the \\d+ settings tried")
        .doesNotContain("only more nodes");
  }

  @Test
  void adviceThatTheScenarioReadsIsNotReplaced() throws IOException {
    var cluster = halfUsed();
    cluster.run("advise", "--runs", 10).done();
    Path advised = cluster.out().resolve("advised/capacity-scheduler.xml");

    Shell again = cluster.run("advise", "--set", "config=" + advised);

    assertThat(again.err()).contains("new advice would replace it");
    assertThat(advised).content().contains("root.etl.user-limit-factor");
  }

  @Test
  void earlierFilesGoWhenThereIsNoAdviceAnyMore() throws IOException {
    var cluster = halfUsed();
    cluster.run("advise", "--runs", 10).done();
    cluster.run("advise", "--runs", 1).done();

    assertThat(cluster.out().resolve("advised")).doesNotExist();
  }

  @Test
  void contentionIsNamedAndTheAnswerIsGivenAtHalfTheUse() throws IOException {
    // 28 tasks share 16 cores, and nothing waits.
    Shell shell =
        new SmallCluster(home)
            .set(CAPACITY + "root.etl.user-limit-factor", 2)
            .submit("a", 0, "etl", tasks(28, 1, 600))
            .run("advise", "--runs", 60, "--target", "max_runtime<=11m")
            .done();

    assertThat(shell.out())
        .contains(
            "Contention costs more than waiting",
            "Against the contention for cores",
            "At half that use, with change 1 the max runtime");
  }

  @Test
  void moreVcoresAreNoGainOnTheSameCores() throws IOException {
    JsonNode advice =
        new SmallCluster(home)
            .set("calculator", "dominant")
            .set(CAPACITY + "root.etl.user-limit-factor", 2)
            .submit("a", 0, "etl", tasks(30, 1, 600))
            .run("advise", "--runs", 60, "--json")
            .done()
            .json();

    // Without contention, twice the vcores would make one wave of the two.
    assertThat(advice.get("advice"))
        .isNotEmpty()
        .allSatisfy(
            change ->
                assertThat(
                        change.at("/nodes/worker").has("vcores")
                            && change.get("gain").asDouble() > 0.1)
                    .isFalse());
  }

  @Test
  void aSparkExecutorThatTilesTheNodesIsNamed() throws IOException {
    Path scenario =
        halfUsed()
            .set(CAPACITY + "root.etl.user-limit-factor", 2)
            .set("yarn.scheduler.maximum-allocation-mb", 16_384)
            .write();
    Files.writeString(
        home.resolve("w.jsonl"),
        """
        {"id":"a","submit_ms":0,"queue":"etl","user":"ana","am":{"memory_mb":1024},"framework":"spark",\
        "conf":{"spark.executor.memory":"8g","spark.executor.instances":"4"},\
        "stages":[{"name":"s","count":12,"memory_mb":1024,"duration_ms":60000}]}
        """);

    JsonNode advice =
        headroom("advise", scenario, "--runs", 40, "--json", "--out", home.resolve("out"))
            .done()
            .json();

    // 7,424 MiB and a tenth more fit twice into a node. With the master, three run instead of two.
    assertThat(advice.at("/in_applications/0/set/queue.etl.spark.executor.memory").asText())
        .isEqualTo("7424m");
    assertThat(advice.at("/in_applications/0/gain").asDouble()).isBetween(0.3, 0.34);
  }

  @Test
  void tuningSavesTheNodesThatALimitWastes() throws IOException {
    var cluster = halfUsed();
    JsonNode plan =
        cluster
            .run("plan", "--target", "max_runtime<=11m", "--tune", "--runs", 100, "--json")
            .done()
            .json();

    // 29 GiB are half of four nodes, and fit into two.
    assertThat(plan.at("/answers/0/nodes").asInt()).isEqualTo(4);
    assertThat(plan.at("/tuned/0/nodes").asInt()).isEqualTo(2);
    assertThat(plan.at("/tuned/0/set").fieldNames())
        .toIterable()
        .containsExactly(CAPACITY + "root.etl.user-limit-factor");
    assertThat(plan.at("/tuned/0/runs").asInt()).isLessThanOrEqualTo(100);
    assertThat(cluster.out().resolve("advised/capacity-scheduler.xml"))
        .content()
        .contains("user-limit-factor");
  }

  @Test
  void tuningFindsASizeWhereNoneWouldDo() throws IOException {
    var cluster =
        halfUsed()
            .set(CAPACITY + "root.etl.max-parallel-apps", 1)
            .submit("b", 0, "etl", tasks(1, 1, 600));

    assertThat(cluster.run("plan", "--target", "max_runtime<=11m").status()).isEqualTo(1);
    assertThat(
            cluster
                .run("plan", "--target", "max_runtime<=11m", "--tune", "--runs", 100)
                .done()
                .out())
        .contains("no number of worker nodes", "it takes 2 worker nodes", "max-parallel-apps=");
  }
}
