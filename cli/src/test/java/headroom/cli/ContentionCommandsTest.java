package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say of tasks that share cores. */
class ContentionCommandsTest {
  private static final String NODE = "yarn.nodemanager.";

  @TempDir Path folder;
  private SmallCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster =
        new SmallCluster(folder.resolve("cluster")).set(CAPACITY + "root.etl.user-limit-factor", 2);
  }

  @Test
  void lostTimeIsShownForEachApplicationAndQueue() throws IOException {
    // One task of 16 busy threads on 8 cores takes twice as long.
    cluster
        .submit("wide", 0, "etl", tasks(1, 1, 600) + ",'cpu':1,'threads':16")
        .submit("later", 2000, "ml", tasks(1, 1, 600));
    Path out = cluster.out();

    assertThat(headroom("run", cluster.write(), "--out", out).done().out())
        .contains("CPU contention cost the mean application 5 min", "on some nodes")
        .doesNotContain("assumed");
    assertThat(Shell.rows(out.resolve("apps.csv")))
        .extracting(row -> row.get("contention_ms"))
        .containsExactly("600000", "0");
    assertThat(Shell.rows(out.resolve("cluster.csv")).get(1))
        .containsEntry("total_cores", "16")
        .containsEntry("demand_cores", "16")
        .containsEntry("busy_cores", "8");
    assertThat(headroom("explain", out, "--app", "wide").done().out())
        .contains("contention: tasks ran slower for want of CPU (10 min)");
    JsonNode etl = headroom("explain", out, "--queue", "etl", "--json").done().json();
    assertThat(etl.at("/contention/contention_ms").asLong()).isEqualTo(600_000);
    assertThat(etl.at("/contention/longest/0/app").asText()).isEqualTo("wide");
    assertThat(headroom("explain", out, "--queue", "ml").done().out()).doesNotContain("contention");
    assertThat(Files.readString(out.resolve("report.html")))
        .contains("CPU demand against cores", "Slowed for want of CPU (contention)");
  }

  @Test
  void aRunSaysWhenItRestsOnAssumedUse() throws IOException {
    cluster.submit("a", 0, "etl", tasks(15, 1, 600) + ",'vcores':4");

    assertThat(cluster.run("run").done().out())
        .contains("rests on assumed CPU use", "--set assumed-cpu=0.5");
    assertThat(cluster.run("run", "--set", "contention=off").done().out())
        .contains("Contention is off")
        .doesNotContain("assumed");
  }

  @Test
  void planCountsCoresThatTheCalculatorIgnores() throws IOException {
    // One node holds them all, but they ask for 60 cores and it has 8.
    cluster.submit("a", 0, "etl", tasks(15, 1, 600) + ",'vcores':4");
    String target = "p95_slowdown<=1.5";

    JsonNode plan = cluster.run("plan", "--target", target, "--json").done().json();
    JsonNode off =
        cluster.run("plan", "--target", target, "--json", "--set", "contention=off").done().json();
    JsonNode dominant =
        cluster
            .run("plan", "--target", target, "--json", "--set", "calculator=dominant")
            .done()
            .json();

    // Three tasks on a node go at 2/3. At half the use five go at 4/5, and eight at 1/2.
    assertThat(plan.at("/answers/0/nodes").asInt()).isEqualTo(5);
    assertThat(plan.at("/at_half_cpu/0/nodes").asInt()).isEqualTo(3);
    assertThat(plan.at("/findings").toString())
        .contains("rests on assumed CPU use", "At half that use, it takes 3 nodes");
    assertThat(off.at("/answers/0/nodes").asInt()).isEqualTo(1);
    assertThat(off.at("/at_half_cpu")).isEmpty();
    assertThat(dominant.at("/answers/0/nodes").asInt()).isEqualTo(8);
  }

  @Test
  void aShapeWithFewRealCoresIsNoBargain() throws IOException {
    cluster.set("nodes.worker.cores", 2).submit("a", 0, "etl", tasks(8, 1, 600) + ",'cpu':1");

    JsonNode plan =
        cluster
            .run(
                "plan",
                "--target",
                "max_slowdown<=1.1",
                "--json",
                "--shapes",
                "thin:16GiB:8:1:2,full:16GiB:8:2")
            .done()
            .json();

    assertThat(plan.at("/shapes").findValuesAsText("nodes")).containsExactly("4", "1");
    assertThat(plan.at("/answers/0/shape").asText()).isEqualTo("full");
    assertThat(plan.at("/findings").toString()).doesNotContain("assumed");
  }

  @Test
  void initCopiesTheCgroupModeAndWorksOutDetectedCores() throws IOException {
    var files = new ClusterFiles(folder);
    files.nodes("");
    files.conf(
        "yarn-site.xml",
        NODE
            + "container-executor.class=org.apache.hadoop.yarn.server.nodemanager.LinuxContainerExecutor",
        NODE + "resource.cpu.enabled=true",
        NODE + "linux-container-executor.cgroups.strict-resource-usage=true",
        NODE + "resource.detect-hardware-capabilities=true",
        NODE + "resource.pcores-vcores-multiplier=2");
    files.conf(
        "capacity-scheduler.xml",
        CAPACITY + "root.queues=default",
        CAPACITY + "root.default.capacity=100");

    files.init().done();

    assertThat(Files.readString(folder.resolve("mine/scenario.yaml")))
        .contains("vcores: 16, cores: 8");
    assertThat(Files.readString(folder.resolve("mine/yarn-site.xml")))
        .contains("LinuxContainerExecutor", "resource.cpu.enabled", "strict-resource-usage");
  }
}
