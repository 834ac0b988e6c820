package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static headroom.cli.SmallCluster.CAPACITY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.engine.input.Setting;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrateCommandTest {
  private static final String TWO_QUEUES =
      "<queue name='etl'><weight>3</weight></queue><queue name='ml'/>";

  @TempDir Path folder;
  private final List<String> apps = new ArrayList<>();

  /** Adds an application whose tasks of 1 GiB take a minute. */
  private void submit(String queue, String user, int atS, int tasks) {
    apps.add(
        ("{'id':'a%d','submit_ms':%d,'queue':'%s','user':'%s','am':{'memory_mb':1024},"
                + "'stages':[{'name':'s','count':%d,'memory_mb':1024,'duration_ms':60000}]}")
            .formatted(apps.size(), 1000 * atS, queue, user, tasks)
            .replace('\'', '"'));
  }

  /** Migrates a cluster of 100 GiB and 100 vcores. */
  private Shell migrate(String allocations, Object... flags) throws IOException {
    Files.write(folder.resolve("w.jsonl"), apps);
    Files.writeString(folder.resolve("fair.xml"), "<allocations>" + allocations + "</allocations>");
    Files.writeString(
        folder.resolve("scenario.yaml"),
        """
        scheduler: fair
        config: [fair.xml]
        nodes: [{name: worker, count: 10, memory: 10GiB, vcores: 10}]
        workload: w.jsonl
        """);
    return headroom(
        Stream.concat(Stream.of("migrate", folder, "--out", out()), Arrays.stream(flags))
            .toArray());
  }

  private Path out() {
    return folder.resolve("out");
  }

  /** Returns the properties of the new scenario, the Capacity Scheduler's without their prefix. */
  private Map<String, String> written() {
    return RunSpec.load(out()).scenario().properties().all().stream()
        .collect(Collectors.toMap(set -> set.name().replace(CAPACITY, ""), Setting::value));
  }

  private List<String> queuesInNewScenario() throws IOException {
    Path results = folder.resolve("results");
    headroom("run", out(), "--out", results, "--tables-only").done();
    return rows(results.resolve("apps.csv")).stream()
        .map(app -> "rejected".equals(app.get("state")) ? "rejected" : app.get("queue"))
        .toList();
  }

  @Test
  void capacitiesAreTheSteadyFairSharesAndLimitsAreKept() throws IOException {
    submit("root.etl.day", "ana", 0, 1);

    // By weight ml would have 25%, but its minimum is 40%. A maximum is a part of the parent's.
    Shell shell =
        migrate(
            """
            <queue name='etl'><weight>3</weight><maxResources>80%</maxResources>
              <queue name='day'><maxResources>40960 mb, 100 vcores</maxResources><maxAMShare>0.2</maxAMShare>
                <maxContainerAllocation>4096 mb, 9 vcores</maxContainerAllocation></queue>
              <queue name='night'><weight>2</weight><schedulingPolicy>fifo</schedulingPolicy><maxAMShare>-1</maxAMShare></queue>
            </queue>
            <queue name='ml'><minResources>40960 mb, 1 vcores</minResources><maxRunningApps>3</maxRunningApps></queue>
            <user name='bo'><maxRunningApps>2</maxRunningApps></user>
            <userMaxAppsDefault>7</userMaxAppsDefault>
            """,
            "--json");

    assertThat(written())
        .containsEntry("root.etl.capacity", "60")
        .containsEntry("root.ml.capacity", "40")
        .containsEntry("root.etl.day.capacity", "33.33")
        .containsEntry("root.etl.maximum-capacity", "80")
        .containsEntry("root.etl.day.maximum-capacity", "50")
        .containsEntry("root.etl.day.maximum-am-resource-percent", "0.2")
        .containsEntry("root.etl.day.maximum-allocation-mb", "4096")
        .containsEntry("root.etl.day.maximum-allocation-vcores", "4")
        .containsEntry("root.etl.day.ordering-policy", "fair")
        .containsEntry("root.etl.night.ordering-policy", "fifo")
        .containsEntry("root.etl.night.maximum-am-resource-percent", "1")
        .containsEntry("root.ml.max-parallel-apps", "3")
        .containsEntry("user.bo.max-parallel-apps", "2")
        .containsEntry("user.max-parallel-apps", "7");
    assertThat(shell.done().json().at("/no_equivalent/0/settings/0").asText())
        .isEqualTo("allocations.root.ml.minResources");
    assertThat(shell.out()).contains("need 3.3.1 for max-parallel-apps");
    assertThat(shell.err()).isEmpty();
  }

  @Test
  void aReleaseWithoutLimitsOnRunningApplicationsGetsNoneAndAQueueThatIsWorseIsExit1()
      throws IOException {
    // One at a time, they end after 1, 2 and 3 minutes. Side by side, all end late.
    for (int i = 0; i < 3; i++) {
      submit("ml", "ana", 0, 99);
    }

    Shell shell =
        migrate(
            "<queue name='ml'><maxRunningApps>1</maxRunningApps></queue>",
            "--hadoop",
            "3.1.1",
            "--runs",
            1);

    assertThat(written()).doesNotContainKey("root.ml.max-parallel-apps");
    assertThat(shell.out())
        .contains(
            "Limits on running applications are dropped",
            "stays over 10% worse than under Fair in root.ml");
    assertThat(shell.status()).isEqualTo(1);
    assertThat(rows(out().resolve("migration.csv")).get(0)).containsEntry("met", "false");
  }

  @Test
  void theSearchMendsWhatTheTranslationCannotSay() throws IOException {
    for (int i = 0; i < 3; i++) {
      submit("ml", "ana", 0, 90);
    }

    JsonNode result =
        migrate(
                "<queue name='ml'><maxRunningApps>1</maxRunningApps></queue>",
                "--hadoop",
                "3.1.1",
                "--runs",
                80,
                "--json")
            .done()
            .json();

    assertThat(result.at("/queues/0/translated_rise").asDouble()).isGreaterThan(0.1);
    assertThat(result.at("/runs").asInt()).isBetween(1, 80);
    // The figures are those of the files, wherever they are moved.
    Path moved = Files.move(out(), folder.resolve("moved"));
    Files.delete(folder.resolve("w.jsonl"));
    assertThat(
            headroom("run", moved, "--out", out(), "--tables-only", "--json")
                .done()
                .json()
                .at("/cluster/mean_runtime_ms"))
        .isEqualTo(result.at("/queues/0/capacity_mean_runtime_ms"));
  }

  @Test
  void whatTheMaximaLeaveOverGoesToAStoppedQueue() throws IOException {
    submit("etl", "ana", 0, 1);

    migrate("<queue name='etl'><maxResources>30%</maxResources></queue>").done();

    assertThat(written())
        .containsEntry("root.etl.capacity", "30")
        .containsEntry("root.etl.maximum-capacity", "30.01")
        .containsEntry("root.root-unused.capacity", "70")
        .containsEntry("root.root-unused.state", "STOPPED");
  }

  @Test
  void accessListsKeepTheirBlanksAndAreTurnedOn() throws IOException {
    submit("etl", "ana", 0, 1);
    submit("etl", "staff", 0, 1);

    migrate(
            "<queue name='root'><aclSubmitApps/><aclAdministerApps> </aclAdministerApps>"
                + "<queue name='etl'><aclSubmitApps> staff</aclSubmitApps></queue></queue>",
            "--set",
            "hadoop.user.group.static.mapping.overrides=ana=staff;staff=other")
        .done();

    assertThat(queuesInNewScenario()).containsExactly("root.etl", "rejected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.3.6", "3.4"})
  void aUserWhomTheWorkloadLacksGetsAQueueToo(String release) throws IOException {
    submit("default", "ana", 0, 1);
    submit("etl", "ana", 0, 1);

    migrate(
            TWO_QUEUES
                + """
                <queue name='users' type='parent'/>
                <queuePlacementPolicy><rule name='specified' create='false'/>
                  <rule name='nestedUserQueue'><rule name='default' queue='users'/></rule>
                </queuePlacementPolicy>
                """,
            "--hadoop",
            release,
            "--runs",
            1)
        .done();
    submit("default", "newcomer", 0, 1);
    Files.write(out().resolve("workload.jsonl"), apps);

    assertThat(queuesInNewScenario())
        .containsExactly("root.users.ana", "root.etl", "root.users.newcomer");
  }

  @Test
  void withoutAReleaseTheFormsOfHadoop34AreUsedOnlyIfPlacementNeedsThem() throws IOException {
    submit("default", "ana", 0, 1);
    assertThat(migrate(TWO_QUEUES, "--runs", 1).done().out()).doesNotContain("the files need");
    assertThat(written())
        .containsEntry("root.etl.capacity", "60")
        .containsEntry("root.ana.capacity", "20");

    // Only the rules in JSON can pass over a queue that does not exist.
    submit("gone", "ana", 0, 1);
    Shell shell =
        migrate(
            TWO_QUEUES
                + "<queuePlacementPolicy><rule name='specified' create='false'/><rule name='default' queue='ml'/></queuePlacementPolicy>",
            "--runs",
            1);

    assertThat(shell.done().out()).contains("need 3.4.0 for mapping rules in JSON");
    assertThat(queuesInNewScenario()).containsExactly("root.ml", "root.ml");
  }

  @Test
  void whatFairIgnoresDoesNotComeToLife() throws IOException {
    submit("etl", "ana", 0, 1);

    migrate(
            TWO_QUEUES,
            "--set",
            "nodes.worker.label=gpu",
            "--set",
            "nodes.worker.count=3",
            "--set",
            "yarn.scheduler.minimum-allocation-mb=0",
            "--set",
            "yarn.scheduler.maximum-allocation-mb=4096",
            "--set",
            "yarn.scheduler.fair.preemption=true")
        .done();

    assertThat(RunSpec.load(out()).scenario().nodes())
        .singleElement()
        .matches(nodes -> nodes.count() == 3 && nodes.label().isEmpty());
    // Without a timeout, Fair preempts nothing.
    assertThat(written())
        .containsEntry("yarn.resourcemanager.scheduler.monitor.enable", "false")
        .containsEntry("yarn.scheduler.minimum-allocation-mb", "1024")
        .containsEntry("yarn.scheduler.maximum-allocation-mb", "4096")
        .doesNotContainKey("yarn.scheduler.fair.preemption");
    assertThat(out().resolve("yarn-site.xml")).content().doesNotContain("maximum-allocation-mb");
  }

  @Test
  void badRequestsAreRefusedWithARemedy() throws IOException {
    submit("a.prod", "ana", 0, 1);
    String namesakes =
        "<queue name='a'><queue name='prod'/></queue><queue name='b'><queue name='prod'/></queue>";

    Map<String, Shell> byMessage =
        Map.of(
            "root.a.prod and root.b.prod have one name", migrate(namesakes, "--hadoop", "3.1.1"),
            "is not a release of Hadoop", migrate(namesakes, "--hadoop", "CDP"),
            "migrate starts from the Fair Scheduler", migrate(namesakes, "--set", "scheduler=fifo"),
            "commas separate", migrate("<queue name='x,y'/>"),
            "no application finishes", migrate(namesakes, "--set", "until=1s"),
            "is in the way", headroom("migrate", folder, "--out", folder));

    byMessage.forEach(
        (message, shell) -> {
          assertThat(shell.err()).contains(message);
          assertThat(shell.status()).isEqualTo(2);
        });
    assertThat(out()).doesNotExist();
  }
}
