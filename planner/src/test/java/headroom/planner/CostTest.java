package headroom.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.input.InputException;
import headroom.planner.run.Target;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Unless a test says otherwise, a node has 4 GiB and 4 vcores, and costs 1 a second. */
class CostTest {
  private static final String NODE = "{name: n, memory: 4GiB, vcores: 4, price: 3600}";
  private static final String CAPACITY =
      "yarn.scheduler.capacity.root.queues: default, yarn.scheduler.capacity.root.default.capacity: 100,"
          + " yarn.scheduler.capacity.maximum-am-resource-percent: 1";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "26, 1.26, 10800, 98.28, 78",
    "1, 1.26, 45, 0.021, 0.016667",
    "6, 0.04, 7200, 0.48, 12"
  })
  void nodesAreBilledByTheSecondAndForAMinuteAtLeast(
      int count, double price, int seconds, double cost, double hours) throws IOException {
    String nodes =
        "{name: n, count: %s, memory: 4GiB, vcores: 4, price: %s}".formatted(count, price);
    String idle =
        "{'id':'a','submit_ms':0,'user':'u','am':{'memory_mb':1024,'min_duration_ms':%s},'stages':[]}";
    GroupStatistics cluster = study("fifo", nodes, idle.formatted(1000 * seconds)).run().cluster();
    assertThat(cluster.value("cost")).isEqualTo(cost);
    assertThat(cluster.value("node_hours")).isEqualTo(hours);
  }

  @Test
  void aContainerPaysItsDominantShareOfItsNode() throws IOException {
    // The master has a quarter for 102 s, and the task three quarters of the vcores for 101 s.
    Study study =
        study("capacity", NODE, app("a", 0, "", "'vcores':3,'count':1,'duration_ms':100000"));
    assertThat(costs(study.set("calculator", "dominant")))
        .containsExactly("work,root.default,u,,101.25", "idle,,,n,0.75");
    assertThat(costs(study)).containsExactly("work,root.default,u,,50.75", "idle,,,n,51.25");
    Summary summary = study.run();
    assertThat(summary.queues().get("root").value("cost"))
        .isEqualTo(summary.users().get("u").value("cost"))
        .isEqualTo(50.75);
  }

  @Test
  void aTaskThatIsLostIsRedoneWork() throws IOException {
    String nodes =
        "{name: master, memory: 1GiB, vcores: 1, price: 0}, {name: spot, memory: 1GiB, vcores: 1, price: 3600, leave: 62s},"
            + " {name: late, memory: 1GiB, vcores: 1, price: 0, join: 62s}";
    // The task runs from 2 s until its node leaves.
    assertThat(costs(study("fifo", nodes, app("a", 0, "", "'count':1,'duration_ms':100000"))))
        .contains("redone,default,u,,60");
  }

  @Test
  void ofALostExecutorOnlyTheTasksThatRunAgainAreRedone() throws IOException {
    String nodes =
        "{name: master, memory: 1GiB, vcores: 1, price: 0}, {name: spot, memory: 2GiB, vcores: 1, price: 3600, leave: 100s},"
            + " {name: late, memory: 2GiB, vcores: 1, price: 0, join: 100s}";
    String spark = "'framework':'spark','conf':{'spark.executor.instances':1},";
    // Its tasks start at 0.601 s or 1.401 s, so the fourth has run for under 10 s.
    double redone =
        cost(
            costs(study("capacity", nodes, app("a", 0, spark, "'count':5,'duration_ms':30000"))),
            "redone");
    assertThat(redone).isBetween(8.0, 10.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void theTableAddsUpToTheBill(String scheduler) throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      var random = new SplittableRandom(seed);
      String nodes =
          "{name: core, count: 2, memory: 8GiB, vcores: 4, price: 96},"
              + " {name: task, count: 3, memory: 8GiB, vcores: 8, price: 42, spot: {lifetime: 5m, notice: 30s}}";
      List<String> apps = new ArrayList<>();
      for (int app = 0; app < 8; app++) {
        String tasks =
            "'vcores':%s,'count':%s,'duration_ms':%s"
                .formatted(random.nextInt(1, 3), random.nextInt(1, 20), random.nextInt(90_000));
        apps.add(
            app(
                "a" + app,
                40_000L * app,
                app % 3 == 0 ? "'framework':'spark','conf':{'spark.executor.cores':2}," : "",
                tasks));
      }
      Study study = study(scheduler, nodes, apps.toArray(String[]::new)).set("seed", seed);
      List<String> costs = costs(study);
      double bill = Study.readSummary(folder.resolve("out")).cluster().value("cost");
      assertThat(cost(costs, "")).as("seed %s", seed).isCloseTo(bill, within(0.00051));
      assertThat(billOfTheNodesTable()).as("seed %s", seed).isCloseTo(bill, within(1e-3));
      assertThat(Study.readSummary(folder.resolve("out")).users().get("u").value("cost"))
          .isCloseTo(cost(costs, "work") + cost(costs, "redone"), within(0.002));
    }
  }

  @Test
  void aCostIsATargetOnlyWithPrices() throws IOException {
    String app = app("a", 0, "", "'count':1,'duration_ms':100000");
    Target target = Target.parse("cost<=100");
    assertThat(target.value(study("fifo", NODE, app).run())).isEqualTo(102);
    Summary free = study("fifo", "{name: n, memory: 4GiB, vcores: 4}", app).run();
    assertThatThrownBy(() -> target.value(free))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no node has a price");
    assertThat(study("fifo", NODE + ", {name: m, memory: 4GiB, vcores: 4}", app).run().warnings())
        .anyMatch(warning -> warning.message().contains("'m' have no price"));
  }

  private double billOfTheNodesTable() throws IOException {
    long endMs = Study.readSummary(folder.resolve("out")).endMs();
    Map<String, Long> orderedMs = new HashMap<>();
    List<Double> costs = new ArrayList<>();
    BiConsumer<String, Long> bill =
        (node, lifeMs) ->
            costs.add(
                Math.max(60, Math.ceil(lifeMs / 1000.0))
                    / 3600
                    * (node.startsWith("core") ? 96 : 42));
    for (String row : Files.readAllLines(folder.resolve("out/nodes.csv"))) {
      String[] cells = row.split(",", -1);
      if (cells[3].equals("ordered")) {
        orderedMs.put(cells[1], Long.parseLong(cells[0]));
      } else if (cells[3].matches("drained|removed|reclaimed")) {
        bill.accept(cells[1], Long.parseLong(cells[0]) - orderedMs.remove(cells[1]));
      }
    }
    orderedMs.forEach((node, sinceMs) -> bill.accept(node, endMs - sinceMs));
    return costs.stream().mapToDouble(cost -> cost).sum();
  }

  private static double cost(List<String> rows, String prefix) {
    return rows.stream()
        .filter(row -> row.startsWith(prefix))
        .mapToDouble(row -> Double.parseDouble(row.replaceAll(".*,", "")))
        .sum();
  }

  private List<String> costs(Study study) throws IOException {
    study.run(folder.resolve("out"));
    return Files.readAllLines(folder.resolve("out/costs.csv")).stream().skip(1).toList();
  }

  private static String app(String id, long submitMs, String more, String tasks) {
    return "{'id':'%s','submit_ms':%s,'user':'u','am':{'memory_mb':1024},%s'stages':[{'name':'s','memory_mb':1024,%s}]}"
        .formatted(id, submitMs, more, tasks);
  }

  private Study study(String scheduler, String nodes, String... apps) throws IOException {
    Files.writeString(folder.resolve("w.jsonl"), String.join("\n", apps).replace('\'', '"'));
    String scenario =
        "{scheduler: %s, contention: off, workload: w.jsonl, nodes: [%s], set: {%s}}"
            .formatted(scheduler, nodes, scheduler.equals("capacity") ? CAPACITY : "");
    return Study.load(Files.writeString(folder.resolve("scenario.yaml"), scenario)).tablesOnly();
  }
}
