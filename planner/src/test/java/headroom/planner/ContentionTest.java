package headroom.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All tasks start together on one node, so their lengths can be worked out by hand. */
class ContentionTest {
  private static final String NODE = "yarn.nodemanager.";
  private static final String STRICT =
      NODE + "linux-container-executor.cgroups.strict-resource-usage";
  private static final String LINUX =
      NODE
          + "container-executor.class:"
          + " org.apache.hadoop.yarn.server.nodemanager.LinuxContainerExecutor";
  private static final String SHARES = LINUX + ", " + NODE + "resource.cpu.enabled: true";
  private static final String CAPS = SHARES + ", " + STRICT + ": true";
  private static final String RECORDED = "'recorded': {'start_ms': 0, 'finish_ms': 123000},";
  private static final String SPARK =
      "'framework': 'spark', 'conf': {'spark.executor.instances': '%d',"
          + " 'spark.executor.cores': '%d'},";

  @TempDir Path folder;
  private String scheduler = "capacity";
  private String node = "memory: 16GiB, vcores: 16, cores: 4";
  private String set = "calculator: dominant";
  private String app = "";

  @ParameterizedTest
  @CsvSource({"1, 120", "0.25, 60", "0.75, 90", "0, 60"})
  void eightEqualTasksShareFourCores(double cpu, double seconds) throws IOException {
    assertThat(lengths(study(stage("a", 8, 60, "'cpu': " + cpu)))).containsExactly(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fair", "fifo", "mesos"})
  void everySchedulerSharesCores(String name) throws IOException {
    scheduler = name;
    set = name.equals("fair") ? "pacing: continuous" : "";

    assertThat(lengths(study(stage("a", 8, 60, "'cpu': 1")))).containsExactly(120.0);
  }

  @Test
  void theRestSpeedUpWhenSomeEnd() throws IOException {
    node = "memory: 16GiB, vcores: 16, cores: 2";
    // Each thread gets half a core. The three go at 2/3, and the two then have 15 s left.
    Study study = study(stage("a", 2, 60, "'cpu': 1"), stage("b", 3, 60, "'cpu': 0.5"));

    assertThat(lengths(study)).containsExactly(105.0, 90.0);
  }

  @Test
  void cgroupsWeighAndCapContainersByTheirVcores() throws IOException {
    node = "memory: 16GiB, vcores: 8, cores: 4";
    String[] stages = {
      stage("a", 1, 60, "'vcores': 3, 'threads': 4"), stage("b", 1, 60, "'threads': 4")
    };

    assertThat(lengths(study(stages))).containsExactly(120.0);
    set = "calculator: dominant, " + SHARES;
    assertThat(lengths(study(stages))).containsExactly(80.0, 120.0);
    set = "calculator: dominant, " + CAPS;
    assertThat(lengths(study(stages))).containsExactly(160.0, 480.0);
  }

  @Test
  void theDefaultCalculatorGivesEachContainerTheCapOfOneVcore() throws IOException {
    node = "memory: 16GiB, vcores: 8";
    set = CAPS;

    assertThat(lengths(study(stage("a", 1, 60, "'vcores': 4")))).containsExactly(240.0);
  }

  @Test
  void cgroupsNeedTheLinuxExecutorAndAHandler() throws IOException {
    String task = stage("a", 1, 60, "'cpu': 1");
    String handler =
        NODE
            + "linux-container-executor.resources-handler.class:"
            + " org.apache.hadoop.yarn.server.nodemanager.util.CgroupsLCEResourcesHandler";

    set = NODE + "resource.cpu.enabled: true, " + STRICT + ": true";
    assertThat(lengths(study(task))).containsExactly(60.0);
    set = LINUX + ", " + STRICT + ": true";
    assertThat(lengths(study(task))).containsExactly(60.0);
    assertThat(study(task).run().warnings()).singleElement().asString().contains("has no effect");
    set += ", " + handler;
    assertThat(lengths(study(task))).containsExactly(240.0);
    assertThat(study(task).run().warnings()).isEmpty();
  }

  @Test
  void thePercentageLimitsCoresOnlyWithCgroups() throws IOException {
    String tasks = stage("a", 4, 60, "'cpu': 1");
    set = NODE + "resource.percentage-physical-cpu-limit: 50";

    assertThat(lengths(study(tasks))).containsExactly(60.0);
    set += ", " + SHARES;
    assertThat(lengths(study(tasks))).containsExactly(120.0);
  }

  @ParameterizedTest
  @CsvSource({"4, 120", "2, 240", "8, 120"})
  void measuredUseFitsTheNodeThatItWasRecordedOn(int cores, double seconds) throws IOException {
    app = RECORDED;
    Study study = study(stage("a", 8, 120, "'cpu': 0.5")).set("nodes.n.cores", cores);

    assertThat(lengths(study)).containsExactly(seconds);
  }

  @ParameterizedTest
  @CsvSource({"4, 120", "2, 240", "8, 60"})
  void workRecordedUnderACapShowsTheGainFromMoreCores(int cores, double seconds)
      throws IOException {
    // Each had half a core, so 60 of its 120 s were the cap's doing.
    node = "memory: 16GiB, vcores: 8, cores: 4";
    set = CAPS;
    app = RECORDED;
    Study study = study(stage("a", 8, 120, "'cpu': 0.5")).set("nodes.n.cores", cores);

    assertThat(lengths(study)).containsExactly(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'cpu': 0.1", "'cpu': 1", "'vcores': 2", "'threads': 3"})
  void aReplayUnderTheRecordedCapKeepsItsDurations(String use) throws IOException {
    set = CAPS;
    app = RECORDED;

    assertThat(lengths(study(stage("a", 8, 120, use)))).containsExactly(120.0);
  }

  @Test
  void aCapThatTheRecordedClusterLackedSlowsRecordedWork() throws IOException {
    set = SHARES;
    app = RECORDED;
    // A quarter of a core stretches the 60 s of computing to 240 s.
    Study study = study(stage("a", 1, 120, "'cpu': 0.5")).set(STRICT, true);

    assertThat(lengths(study)).containsExactly(300.0);
  }

  @Test
  void recordedWorkWithoutAFigureUsesItsMemorysShareOfTheCores() throws IOException {
    set = "";
    app = RECORDED;
    // Each is taken to use a quarter of a core, whatever it asked for: 3.75 cores in all.
    Study study = study(stage("a", 15, 60, "'vcores': 4"));

    assertThat(lengths(study)).containsExactly(60.0);
    assertThat(study.run().restsOnAssumedCpu()).isFalse();
    assertThat(study.set("growth", 3).run().cluster().value("contention_ms")).isZero();
    assertThat(lengths(study.set("nodes.n.cores", 1))).containsExactly(225.0);
    assertThat(study.set("nodes.n.cores", 1).run().restsOnAssumedCpu()).isTrue();
  }

  @Test
  void theFactorScalesOnlyTheUseThatIsAssumed() throws IOException {
    Study assumed = study(stage("a", 8, 60, "'vcores': 1"));

    assertThat(lengths(assumed)).containsExactly(120.0);
    assertThat(assumed.run().restsOnAssumedCpu()).isTrue();
    assertThat(lengths(assumed.set("assumed-cpu", 0.75))).containsExactly(90.0);

    Study given = study(stage("a", 8, 60, "'cpu': 1")).set("assumed-cpu", 0.5);
    assertThat(lengths(given)).containsExactly(120.0);
    assertThat(given.run().restsOnAssumedCpu()).isFalse();
  }

  @Test
  void offKeepsDurations() throws IOException {
    Study study = study(stage("a", 8, 60, "'cpu': 1")).set("contention", "off");

    assertThat(lengths(study)).containsExactly(60.0);
    assertThat(study.run().hasContention()).isFalse();
  }

  @Test
  void lostTimeIsWhatTheRuntimeGrewByAndTheIdealRuntimeHasNone() throws IOException {
    Study study = study(stage("a", 8, 60, "'cpu': 1"), stage("b", 1, 100, "'after': ['a']"));
    Summary on = study.run();
    Summary off = study.set("contention", "off").run();

    assertThat(on.cluster().value("contention_ms"))
        .isEqualTo(60_000)
        .isEqualTo(on.cluster().value("mean_runtime") - off.cluster().value("mean_runtime"));
    assertThat(on.cluster().value("contention_task_ms")).isEqualTo(8 * 60_000);
    assertThat(on.cluster().value("peak_demand_cores")).isEqualTo(8);
    assertThat(on.cluster().value("mean_slowdown")).isGreaterThan(1.3);
  }

  @Test
  void aRunThatIsCutOffCountsWhatRunningTasksHaveLost() throws IOException {
    // They start at 2 s, and go at half speed.
    Study study = study(stage("a", 8, 60, "'cpu': 1")).set("until", "42s");

    assertThat(study.run().cluster().value("contention_ms")).isEqualTo(20_000);
  }

  @Test
  void theTasksOfAnExecutorShareItsCap() throws IOException {
    set = "calculator: dominant, " + CAPS;
    app = SPARK.formatted(1, 4);
    // Four vcores of sixteen bring one core of four.
    Summary one = study(stage("a", 1, 60, "'cpu': 1")).run();
    Summary four = study(stage("a", 4, 60, "'cpu': 1")).run();

    assertThat(one.cluster().value("contention_ms")).isZero();
    assertThat(four.cluster().value("contention_ms")).isEqualTo(180_000);
    assertThat(four.cluster().value("mean_slowdown")).isGreaterThan(3);
  }

  @Test
  void aRunThatCannotShowAGainSaysSo() throws IOException {
    set = "";
    app = RECORDED;
    Study study = study(stage("a", 8, 120, "'cpu': 0.5"));

    assertThat(study.run().warnings()).isEmpty();
    assertThat(study.set("nodes.n.cores", 2).run().warnings()).isEmpty();
    for (Study relieved :
        List.of(study.set("nodes.n.cores", 8), study.set("calculator", "dominant"))) {
      assertThat(relieved.run().warnings())
          .singleElement()
          .asString()
          .contains("cannot show the gain");
    }
    // Sixteen of these fill the node's memory, and use less than one of its cores.
    assertThat(study(stage("a", 8, 120, "'cpu': 0.05")).set("nodes.n.cores", 8).run().warnings())
        .isEmpty();
  }

  @Test
  void aNewPackingAsksForTheRealCores() throws IOException {
    node = "memory: 16GiB, vcores: 8";
    app = RECORDED + SPARK.formatted(2, 1);
    Study study = study(stage("a", 6, 60, "'cpu': 1")).set("spark.executor.cores", 3);

    assertThat(study.run().warnings())
        .anyMatch(warning -> warning.message().contains("up to 6 cores on a node of 'n'"));
    assertThat(study.set("nodes.n.cores", 8).run().warnings())
        .noneMatch(warning -> warning.message().contains("'cores'"));

    app = RECORDED;
    assertThat(study(stage("a", 6, 60, "'cpu': 1")).set("nodes.n.count", 2).run().warnings())
        .isEmpty();
  }

  @Test
  void badValuesAreRefused() throws IOException {
    Study study = study(stage("a", 1, 60, "'cpu': 1"));

    assertThatThrownBy(study.set("contention", "no way")::run)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("contention = 'no way'");
    assertThatThrownBy(study.set("assumed-cpu", -1)::run).hasMessageContaining("from 0 to");
    assertThatThrownBy(study.set("nodes.n.cores", 0)::run).hasMessageContaining("too few");
  }

  private static String stage(String name, int count, int seconds, String more) {
    return "{'name': '%s', 'count': %s, 'duration_ms': %s000, 'memory_mb': 1024, %s}"
        .formatted(name, count, seconds, more);
  }

  private Study study(String... stages) throws IOException {
    String line =
        "{'format_version': 2, 'id': 'app', 'submit_ms': 0, 'queue': 'default', 'user': 'u', 'am': {'memory_mb': 1024},"
            + " %s 'stages': [%s]}".formatted(app, String.join(", ", stages));
    Files.writeString(folder.resolve("workload.jsonl"), line.replace('\'', '"'));
    String queues =
        scheduler.equals("capacity")
            ? "yarn.scheduler.capacity.root.queues: default,"
                + " yarn.scheduler.capacity.root.default.capacity: 100,"
                + " yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100, "
            : "";
    return Study.load(
            Files.writeString(
                folder.resolve("scenario.yaml"),
                "{scheduler: %s, workload: workload.jsonl, nodes: [{name: n, %s}], set: {%s}}"
                    .formatted(scheduler, node, queues + set)))
        .tablesOnly();
  }

  /** Returns the different lengths of its tasks in seconds, in order of allocation. */
  private List<Double> lengths(Study study) throws IOException {
    study.run(folder.resolve("out"));
    return Files.readAllLines(folder.resolve("out/containers.csv")).stream()
        .skip(1)
        .map(row -> row.split(",", -1))
        .filter(cells -> !cells[1].equals("AM"))
        .map(cells -> (Long.parseLong(cells[5]) - Long.parseLong(cells[4])) / 1000.0)
        .distinct()
        .toList();
  }
}
