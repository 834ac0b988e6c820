package headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A report says what it rests on, and opens with the decision. */
class PremisesTest {
  @TempDir Path home;
  private SmallCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new SmallCluster(home).submit("a", 0, "etl", SmallCluster.tasks(12, 4, 60));
  }

  @Test
  void aRunNamesItsInputsTargetsAndCommand() throws IOException {
    cluster.set("hadoop", "3.3.6");
    Shell.headroom(
        "run",
        cluster.write(),
        "--set",
        "nodes.worker.count=3",
        "--target",
        "max_wait<=1m",
        "--target",
        "max_runtime<=1s",
        "--out",
        cluster.out());
    assertThat(premises())
        .contains(
            "1 application of w.jsonl",
            "3 × worker (16 GiB, 8 vcores)",
            "capacity, as in Hadoop 3.3.6",
            "yarn.scheduler.capacity.root.etl.capacity=50",
            "nodes.worker.count=3",
            "Met: all applications start within 1 min",
            "MISSED: all applications finish within 1 s",
            "the workload has no recorded times",
            "headroom run scenario.yaml --set nodes.worker.count=3 --target \"max_wait&lt;=1m\" --target \"max_runtime&lt;=1s\" --out out")
        .doesNotContain(home.toString());
  }

  @Test
  void aForecastSaysHowWellThePastIsReplayed() throws IOException {
    Path example = Shell.EXAMPLES.resolve("spark");
    Shell.headroom(
            "init",
            "--conf",
            example.resolve("conf"),
            "--nodes",
            example.resolve("nodes.json"),
            "--history",
            example.resolve("rm.log.gz"),
            example.resolve("spark"),
            "--out",
            home.resolve("mine"))
        .done();
    String backtest =
        Shell.headroom(
                "backtest", home.resolve("mine"), "--shifts", "0", "--out", home.resolve("check"))
            .done()
            .out();
    Shell.headroom(
            "run", home.resolve("mine"), "--set", "nodes.worker.count=2", "--out", cluster.out())
        .done();
    String error = backtest.replaceFirst("(?s).*?mean runtime ([\\d.]+%) too long.*", "$1");
    assertThat(premises())
        .contains(
            "without its overrides, the mean runtime of 8 applications is " + error + " longer",
            "31 Dec 2026");

    Path plan = home.resolve("plan");
    Shell.headroom(
            "plan",
            home.resolve("mine"),
            "--size",
            "worker",
            "--target",
            "mean_runtime<=2m",
            "--out",
            plan)
        .done();
    assertThat(plan.resolve("report.html"))
        .content()
        .contains("1 fewer than today", "8 applications is " + error + " longer");
  }

  @Test
  void aPlanOpensWithItsSizeAndPrice() throws IOException {
    cluster.set("nodes.worker.price", 1.5).run("plan", "--target", "max_runtime<=100s").done();
    // Its user may have half of the cluster, and one container more. All tasks at once are 49 GiB.
    assertThat(page())
        .contains(
            "<main><p class=\"decision\">For today's load, run 6 worker nodes (4 more than today) for 9.00 an hour, so that all applications finish within 1 min 40 s.</p>");
  }

  @Test
  void aComparisonOpensWithTheWinnerAndLinksToEachVariant() throws IOException {
    Shell.headroom(
            "compare", cluster.write(), "--vary", "nodes.worker.count=2,8", "--out", cluster.out())
        .done();
    assertThat(page())
        .containsPattern(
            "<main><p class=\"decision\">nodes.worker.count=8 wins[^<]*under shifts of timing\\)\\.</p>")
        .contains(
            "<a href=\"#variant-2\">nodes.worker.count=8</a>",
            "<h3 id=\"variant-2\">nodes.worker.count=8</h3>");
  }

  private String premises() throws IOException {
    return page().replaceFirst("(?s).*<dl class=\"premises\">(.*?)</dl>.*", "$1");
  }

  private String page() throws IOException {
    return Files.readString(cluster.out().resolve("report.html"));
  }
}
