package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.question;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pages show of real simulations. The module reports tests how they show it. */
class ReportPagesTest {
  private static final String NODES =
      "nodes:\n  - {name: worker, count: 2, memory: 8GiB, vcores: 8}\n";

  /** A master of 1 GiB, and 15 tasks of 1 GiB and a minute: together they fill both workers. */
  private static final String WORKLOAD =
      """
      {"id": "a", "submit_ms": 0, "queue": "default", "user": "ana", \
      "am": {"memory_mb": 1024, "vcores": 1}, \
      "stages": [{"name": "t", "count": 15, "memory_mb": 1024, "vcores": 1, "duration_ms": 60000}]}
      """;

  @TempDir Path folder;

  @Test
  void fairSharesAndLostWorkAreCharted() throws IOException {
    Path scenario =
        scenario(
            "scheduler: fair\n"
                + NODES
                + "  - {name: spot, memory: 8GiB, vcores: 8, leave: 30s}\n");
    assertThat(page("run", scenario))
        .contains("Fair share", "Work that had to be thrown away", "Its node left: ");
  }

  @Test
  void eachLabelIsCharted() throws IOException {
    String queues =
        """
        scheduler: capacity
        set:
          yarn.scheduler.capacity.root.queues: default
          yarn.scheduler.capacity.root.default.capacity: 100
        """;
    Path scenario =
        scenario(queues + NODES + "  - {name: fast, memory: 8GiB, vcores: 8, label: ssd}\n");
    assertThat(page("run", scenario)).contains("Nodes without a label", "Label ssd");
  }

  @Test
  void mesosHasItsOffersAndTheCpusOfEachRoleCharted() throws IOException {
    assertThat(page("run", scenario("scheduler: mesos\n" + NODES)))
        .contains("Offers made, used and declined", "Use of vcores against guarantee and maximum")
        .doesNotContain("Application masters against their limit");
  }

  @Test
  void withoutContentionTheQuickstartWarnsThatOneCalculatorIsFlattered() throws IOException {
    assertThat(
            page(
                "compare",
                Shell.EXAMPLES.resolve("quickstart/scenario.yaml"),
                "--vary",
                "calculator=default,dominant",
                "--set",
                "contention=off",
                "--shifts",
                "0"))
        .containsPattern("Losing: queues? root\\.ml \\(\\+\\d{3}%\\)")
        .contains(
            "The baseline looks faster than it would be",
            "vcores that running containers asked for");
  }

  @Test
  void aPlanSaysItsTargetInWordsAndWhenASettingWouldBeCheaper() throws IOException {
    assertThat(page("plan", question("am-limit"), "--size", "worker", "--target", "p95_wait<=1m"))
        .containsSubsequence(
            "more than today",
            "95% of applications start within 1 min",
            "Try settings before buying",
            "Target: 1 min",
            "(am_limit)");
  }

  @Test
  void aPlanForAFullClusterBlamesNoSetting() throws IOException {
    assertThat(
            page(
                "plan",
                question("how-many-nodes"),
                "--size",
                "worker",
                "--target",
                "mean_slowdown<=1.1"))
        .contains("more than today")
        .doesNotContain("Try settings before buying");
  }

  @Test
  void adviceNamesEachChangeInItsChartAndGivesTheXml() throws IOException {
    assertThat(page("advise", question("am-limit")))
        .containsSubsequence(
            "As it is",
            "1. root.default.maximum-am-resource-percent=",
            "Why work waited",
            "&lt;property&gt;");
  }

  private Path scenario(String yaml) throws IOException {
    Files.writeString(folder.resolve("workload.jsonl"), WORKLOAD);
    return Files.writeString(folder.resolve("scenario.yaml"), yaml + "workload: workload.jsonl\n");
  }

  private String page(Object... command) throws IOException {
    Path out = folder.resolve("out");
    headroom(Stream.concat(Stream.of(command), Stream.of("--out", out)).toArray()).done();
    return Files.readString(out.resolve("report.html"));
  }
}
