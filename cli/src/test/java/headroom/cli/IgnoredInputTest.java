package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a user gives is passed over in silence. */
class IgnoredInputTest {
  @TempDir Path home;
  private SmallCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new SmallCluster(home).submit("a", 0, "etl", tasks(2, 1, 60));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "capacity | growth.root.nosuch                                 | root.etl",
        "capacity | autoscale.maximum                                  | the nearest key is",
        "capacity | spark.executor.coars                               | the nearest key is",
        "capacity | yarn.scheduler.capacity.root.etl.user-limit-facter | root.etl.user-limit-factor'",
        "capacity | yarn.scheduler.capacity.root.elt.user-limit-factor | root.etl.user-limit-factor'",
        "capacity | yarn.nodemanager.resource.memory-mb                | nodes.GROUP.memory",
        "capacity | mesos.seed                                         | 'capacity' does not read",
        "capacity | allocations.root.etl.weight                        | 'capacity' does not read",
        "fair     | allocations.root.etl.wieght                        | 'allocations.root.etl.weight'",
        "fair     | calculator                                         | defaultQueueSchedulingPolicy",
        "mesos    | spark.executor.coars                               | 'spark.executor.cores'",
        "mesos    | mesos.conf.spark.executor.coars                    | 'mesos.conf.spark.executor.cores'",
        "mesos    | yarn.scheduler.minimum-allocation-mb               | 'mesos' does not read"
      },
      quoteCharacter = '"')
  void aKeyThatNothingReadsIsRefused(String scheduler, String key, String hint) throws IOException {
    cluster.set("scheduler", scheduler);

    for (Shell shell :
        List.of(
            cluster.run("run", "--set", key + "=1"),
            cluster.run("limits", "--set", key + "=1"),
            cluster.run("backtest", "--set", key + "=1"),
            cluster.run("advise", "--set", key + "=1"),
            cluster.run("plan", "--set", key + "=1", "--target", "max_wait<=1m"),
            cluster.run("compare", "--vary", key + "=1,2"))) {
      assertThat(shell.status()).isEqualTo(2);
      assertThat(shell.err()).contains("the key '" + key + "'", hint);
    }
    assertThat(cluster.out()).doesNotExist();
    Study study = Study.load(cluster.write()).set(key, 1);
    assertThatThrownBy(study::run).isInstanceOf(InputException.class).hasMessageContaining(hint);
  }

  @Test
  void itIsEnoughThatOneVariantReadsAKey() throws IOException {
    cluster
        .run("compare", "--vary", "scheduler=capacity,fair", "--set", "calculator=dominant")
        .done();
  }

  @Test
  void aKeyMayBeAVariableOfAnother() throws IOException {
    cluster.set(CAPACITY + "root.etl.maximum-capacity", "${site.etl-ceiling}");

    Shell shell = cluster.run("limits", "--set", "site.etl-ceiling=75", "--json").done();

    assertThat(shell.json().at("/queues/0/maximum_mb").asLong()).isEqualTo(24_576);
  }

  @Test
  void anOptionThatNoReaderAsksForIsRefused() throws IOException {
    Path jobs =
        Files.writeString(
            home.resolve("jobs.csv"), "id,submit,duration\nj,2024-03-14 10:00:00,90s\n");

    Shell shell =
        headroom("import", jobs, "--option", "tim-zone=UTC", "--out", home.resolve("j.jsonl"));

    assertThat(shell.status()).isEqualTo(2);
    assertThat(shell.err()).contains("did you mean 'time-zone'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "mesos"})
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aWorkloadOnAPipeGivesTheFilesResult(String scheduler) throws Exception {
    cluster
        .set("scheduler", scheduler)
        .submit("b", 9, "ml", tasks(1, 1, 5))
        .submit("c", 3, "ml", tasks(1, 1, 5));
    cluster.run("run", "--set", "growth=2").done();
    String expected = Files.readString(cluster.out().resolve("containers.csv"));
    Path pipe = home.resolve("pipe");
    new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
    Path copy = Files.copy(home.resolve("w.jsonl"), home.resolve("copy.jsonl"));
    new ProcessBuilder("cp", copy.toString(), pipe.toString()).start();

    cluster.run("run", "--set", "growth=2", "--set", "workload=" + pipe).done();

    assertThat(cluster.out().resolve("containers.csv")).hasContent(expected);
  }

  @Test
  void gpusUnderTheDefaultCalculatorKeepTheResourceManagerFromStarting() throws IOException {
    Shell shell = withGpus().run("run");

    assertThat(shell.status()).isEqualTo(2);
    assertThat(shell.err()).contains("yarn.io/gpu", "refuse to start", "calculator: dominant");
    assertThat(cluster.run("run", "--set", "calculator=dominant").done().out())
        .doesNotContain("does not book");
  }

  @Test
  void fifoGrantsNoGpusAndSaysSo() throws IOException {
    assertThat(withGpus().set("scheduler", "fifo").run("run").done().out())
        .contains("does not book yarn.io/gpu");
    assertThat(headroom("explain", cluster.out()).out()).contains("does not book yarn.io/gpu");
    assertThat(rows(cluster.out().resolve("containers.csv")))
        .allMatch(row -> row.get("size_yarn.io/gpu").equals("0"));
  }

  private SmallCluster withGpus() {
    return cluster
        .set("yarn.resource-types", "yarn.io/gpu")
        .set("nodes.worker.resources.yarn.io/gpu", 1)
        .submit("train", 0, "ml", tasks(4, 1, 60) + ",'resources':{'yarn.io/gpu':1}");
  }
}
