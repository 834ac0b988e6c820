package headroom.cli;

import static headroom.cli.ScaledCluster.dataproc;
import static headroom.cli.ScaledCluster.factors;
import static headroom.cli.ScaledCluster.managed;
import static headroom.cli.ScaledCluster.rule;
import static headroom.cli.ScaledCluster.rules;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.reports.format.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Cost in compare, plan and advise. A job of 47 tasks of 10 minutes takes five waves on one node,
 * three on two, two on three and one on four. A last job ends the run at 2 h, so a node costs 2.
 */
class CostCommandsTest {
  private static final String QUICK = " --tables-only --shifts 0";
  private static final String SIZES = "--vary nodes.core.count=1,2,4,8" + QUICK;

  @TempDir Path folder;
  private ScaledCluster cluster;

  @BeforeEach
  void submitJobs() {
    cluster =
        new ScaledCluster(folder)
            .submit(
                "job",
                0,
                "'deadline_ms': 2100000, 'stages': [{'name': 's', 'count': 47, 'memory_mb': 1024, 'duration_ms': 600000}]")
            .submit("last", 7190, 1, 8);
  }

  @Test
  void theCheapestThatMeetsTheTargetsWinsAndNotTheFastest() throws IOException {
    cluster.group("core", 4, "price: 1");
    JsonNode json = command("compare", SIZES + " --target max_late<=0s --json").json();
    assertThat(json.at("/verdict/winner/nodes.core.count").asText()).isEqualTo("2");
    assertThat(json.at("/verdict/sentence").asText())
        .contains("at 4.00 against 8.00 for nodes.core.count=4")
        .contains("nodes.core.count=1 would save 2.00", "1 missed deadline");
    assertThat(json.findValuesAsText("unbeaten")).containsExactly("true", "true", "false", "false");
    assertThat(cluster.rows("comparison"))
        .extracting(row -> row.get("missed_deadlines") + " " + row.get("unbeaten"))
        .containsExactly("1 true", "0 true", "0 false", "0 false");
  }

  @Test
  void withoutTargetsNoneWinsAndEachStepHasItsPrice() throws IOException {
    cluster.group("core", 4, "price: 1");
    assertThat(command("compare", "--vary nodes.core.count=1,2,4 --shifts 0").done().out())
        .containsPattern("missed deadlines +cost +unbeaten")
        .containsPattern("1 of 1 +2.00 +yes")
        .contains("No variant wins on both cost and mean runtime")
        .contains("For 4.00 more (+100%), nodes.core.count=4")
        .doesNotContain("does best");
    assertThat(cluster.out().resolve("charts/cost-mean-runtime.png")).exists();
  }

  @Test
  void aBudgetThatIsTooSmallLeavesNoWinner() throws IOException {
    cluster.group("core", 4, "price: 1");
    assertThat(command("compare", SIZES + " --target max_late<=0s --target cost<=3").out())
        .contains("No variant meets the targets.")
        .contains("misses only the budget is nodes.core.count=2, at 4.00");
    assertThat(command("compare", SIZES + " --target cost<=3").out())
        .contains("nodes.core.count=1 is the best within the budget")
        .doesNotContain("shortest");
  }

  @Test
  void equalBillsLeaveTheVerdictToRuntime() throws IOException {
    cluster.group("core", 4, "price: 1");
    String limit = "--vary yarn.scheduler.capacity.root.default.maximum-capacity=100,99";
    assertThat(command("compare", limit + QUICK + " --json").json().at("/verdict/by").asText())
        .isEqualTo("runtime");
  }

  @Test
  void aVariantThatLeavesWorkUndoneIsNotTheCheapest() throws IOException {
    cluster.group("core", 4, "price: 1");
    JsonNode verdict =
        command("compare", "--vary until=5m,3h --json" + QUICK).json().get("verdict");
    assertThat(verdict.at("/winner/until").asText()).isEqualTo("3h");
    assertThat(verdict.get("sentence").asText()).contains("stay unfinished with until=5m");
  }

  @Test
  void seedsAreDrawsOfOneVariant() throws IOException {
    cluster.group("core", 1, "price: 1").group("task", 1, "price: 0.5, spot: {lifetime: 1h}");
    JsonNode json =
        command(
                "compare",
                "--vary nodes.task.count=0,5 --vary seed=1..3 --target max_late<=0s --json" + QUICK)
            .json();
    assertThat(json.at("/verdict/winner")).hasToString("{\"nodes.task.count\":\"5\"}");
    assertThat(json.at("/verdict/sentence").asText()).contains("with 3 of 3 seeds");
  }

  @Test
  void aBudgetDoesNotSteerAPlanAndCountsTheSpareNodes() throws IOException {
    cluster.group("core", 8, "price: 1");
    String plan = "--size core --target max_late<=0s --json --target ";
    JsonNode within = command("plan", plan + "cost<=5").done().json().at("/answers/0");
    assertThat(within.get("nodes").asInt()).isEqualTo(2);
    assertThat(within.get("cost").asDouble()).isBetween(4.0, 4.01);

    Shell over = command("plan", plan + "cost<=5 --spare 1");
    assertThat(over.status()).isEqualTo(ExitStatus.of(false));
    assertThat(over.json().at("/answers/0/nodes").asInt()).isEqualTo(3);
    assertThat(over.out()).contains("The budget cost<=5 does NOT hold: 6.00");
  }

  @Test
  void aPlanBillsANodeTypeAtItsOwnPrice() throws IOException {
    cluster.group("core", 8, "price: 1");
    assertThat(command("plan", "--size core --target max_late<=0s --shapes big:24GiB:48:5").out())
        .contains("1 core node", "costs 10.00");
  }

  @Test
  void aPlanRefusesABudgetAloneOrWithoutPrices() throws IOException {
    cluster.group("core", 8);
    assertThat(command("plan", "--size core --target node_hours<=5").err())
        .contains("a budget alone");
    assertThat(command("plan", "--size core --target max_late<=0s --target cost<=5").err())
        .contains("no node has a price");
  }

  static Stream<String> wastefulPolicies() {
    return Stream.of(
        dataproc(2, 20, factors(1, 0, "1h")),
        rules(4, 20, rule("out", "ContainerPending GREATER_THAN 0", 4, 300)),
        managed(6, 20, 2, 20));
  }

  @ParameterizedTest
  @MethodSource("wastefulPolicies")
  void adviceLowersTheBillOfAPolicyThatMeetsTheTargetsAlready(String policy) throws IOException {
    cluster
        .group("core", 2, "price: 1")
        .group("task", 4, "price: 1")
        .policy(policy, "groups: [core, task]");
    JsonNode json =
        command("advise", "--target max_late<=0s --target cost<=1 --runs 80 --json").done().json();
    JsonNode found = json.get("policy");
    assertThat(json.get("runs").asInt()).isLessThanOrEqualTo(80);
    assertThat(found.get("after").asDouble()).isLessThan(0.7 * found.get("before").asDouble());
    assertThat(found.at("/budgets/0/met").asBoolean(true)).isFalse();
    assertThat(json.at("/advice/0/set")).isEqualTo(found.get("set"));

    var again = new StringBuilder("--target max_late<=0s --tables-only");
    found
        .get("set")
        .properties()
        .forEach(set -> again.append(" --set " + set.getKey() + "=" + set.getValue().asText()));
    assertThat(command("run", again.toString(), "again").done().out())
        .contains("The nodes cost " + Words.money(found.get("after").asDouble()));
  }

  @Test
  void adviceWidensAPolicyThatMissesTheTargets() throws IOException {
    cluster
        .group("core", 2)
        .group("task", 0)
        .policy(dataproc(2, 0, factors(1, 1, "1h")), "groups: [core, task]");
    JsonNode found = command("advise", "--target max_runtime<=22m --runs 120 --json").json();
    assertThat(found.at("/policy/lowers").asText()).isEqualTo("node_hours");
    assertThat(found.at("/policy/targets/0/met").asBoolean()).isTrue();
    assertThat(found.at("/policy/set").toString()).contains("maxInstances");
  }

  @Test
  void theExampleHasTheWorkloadOfItsHistory() throws IOException {
    Path example = Shell.EXAMPLES.resolve("cost");
    Path imported = folder.resolve("day.jsonl");
    Shell.headroom("import", example.resolve("jobs.csv"), "--out", imported).done();
    assertThat(imported).hasContent(Files.readString(example.resolve("workload.jsonl")));
  }

  private Shell command(String name, String flags) throws IOException {
    return command(name, flags, "out");
  }

  private Shell command(String name, String flags, String out) throws IOException {
    List<Object> words =
        new ArrayList<>(List.of(name, cluster.write(), "--out", folder.resolve(out)));
    words.addAll(List.of(flags.split(" ", -1)));
    return Shell.headroom(words.toArray());
  }
}
