package headroom.traces.importers;

import static headroom.traces.importers.SparkLogs.START_MS;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ResourceManager's records and an application's own log complete each other. */
class MergedSourcesTest {
  private static final String ID = "application_1_0001";

  /** As the default calculator books it: containers of 1 and 4 GiB, and one vcore for each. */
  private static final String RM_LOG =
      Samples.text("rm-log.txt").replace("vCores:2, yarn.io/gpu: 1", "vCores:1");

  /** Submitted at 0 s, launched at 20 s and finished at 120 s. */
  private static final String REST =
      """
      {"apps": {"app": [{"id": "application_1_0001", "user": "ana", "queue": "root.etl",
       "priority": 3, "startedTime": 1709539200000, "launchTime": 1709539220000,
       "finishedTime": 1709539320000, "memorySeconds": 720000, "vcoreSeconds": 270}]}}
      """;

  private static final String CLUSTER_MODE =
      "submit.deployMode=cluster yarn.queue=asked driver.cores=2 executor.memory=2688m";

  /** The driver is up 4 s after its launch. Its executors have 3 GiB and 4 cores. */
  private static final String SPARK_START =
      SparkLogs.start("3.5.5", ID, 24_000, CLUSTER_MODE)
          + SparkLogs.executor(1, 30_000, 4, 0)
          + SparkLogs.executor(2, 30_000, 4, 0);

  private static final String SPARK = SPARK_START + SparkLogs.end(119_000);

  @TempDir Path folder;

  @Test
  void aDumpGivesTimesAndPlacementAndSparkTheExecutors() {
    Imported imported = both(REST, SPARK);
    AppSpec app = imported.apps().get(0);
    assertThat(imported.submissions()).containsExactly(ID + " 0 root.etl ana");
    assertThat(app.recorded()).isEqualTo(new Recorded(20_000, 120_000));
    assertThat(app.priority()).isEqualTo(3);
    assertThat(imported.stages(0)).containsExactly("executors-1 []+10000 3072/4 2x89000");
    assertThat(app.master().size()).isEqualTo(Size.of(1408, 2));
    assertThat(app.master().minDurationMs()).isEqualTo(99_000);
    assertThat(app.conf())
        .containsOnlyKeys(ImportMark.PLACED.key(), ImportMark.RECORDED_EXECUTORS.key());
    assertThat(imported.report().read().mbSeconds()).isEqualTo(720_000);
    assertThat(imported.text()).doesNotContain("--max-task");
  }

  @Test
  void aClientsWaitForItsMasterIsNotReplayed() {
    String client =
        SparkLogs.start("3.5.5", ID, -3000, "submit.deployMode=client")
            + SparkLogs.executor(1, 25_000, 4, 0)
            + SparkLogs.end(119_000);
    Imported imported = both(REST, client);
    assertThat(imported.stages(0)).containsExactly("executors-1 []+5000 1408/4 1x94000");
    assertThat(imported.apps().get(0).master().minDurationMs()).isEqualTo(99_000);
  }

  @Test
  void withoutALaunchTimeTheOwnLogGivesTheStart() {
    Imported imported = both(REST.replace("\"launchTime\": 1709539220000,", ""), SPARK);
    assertThat(imported.apps().get(0).recorded()).isEqualTo(new Recorded(24_000, 120_000));
    assertThat(imported.stages(0)).containsExactly("executors-1 []+6000 3072/4 2x89000");
  }

  @Test
  void anUnfinishedLogDoesNotReplaceTheTotalsOfAFinishedApplication() {
    assertThat(both(REST, SPARK_START).stages(0)).isEqualTo(Imported.text(folder, REST).stages(0));
  }

  @Test
  void loggedContainersKeepTheirTimesAndGetTheCoresThatWereAskedFor() {
    AppSpec alone = Imported.text(folder, RM_LOG).apps().get(0);
    assertThat(ImportMark.UNKNOWN_VCORES.isOn(alone)).isTrue();
    // YARN rounded 1,000 MiB up to 1,024, and 3,500 to 4,096.
    configure(1000, 2, 3500, 6);
    String unfinished = history().replaceFirst(".*\"type\":\"JOB_FINISHED\".*", "");
    AppSpec merged = both(RM_LOG, unfinished).apps().get(0);
    assertThat(merged.id()).isEqualTo(ID);
    assertThat(merged.recorded()).isEqualTo(alone.recorded());
    assertThat(merged.stages().stream().map(StageSpec::durations))
        .isEqualTo(alone.stages().stream().map(StageSpec::durations).toList());
    assertThat(merged.stages().stream().limit(2).map(StageSpec::size))
        .containsExactly(Size.of(1024, 2), Size.of(4096, 6));
    assertThat(ImportMark.UNKNOWN_VCORES.isOn(merged)).isFalse();
  }

  @Test
  void aWholeHistoryMakesAMapReduceJobThatHoldsItsMasterAsLongAsTheLogSays() {
    configure(1000, 2, 3500, 6);
    AppSpec job = both(RM_LOG, history()).apps().get(0);
    assertThat(job.framework()).isEqualTo("mapreduce");
    assertThat(job.stages())
        .extracting(stage -> stage.name() + " " + stage.size().milliVcores())
        .containsExactly("map 2000", "reduce 6000");
    // The last reduce ended at 35 s.
    assertThat(job.conf())
        .containsEntry(
            "headroom.mapreduce.masterShutdown", (job.recorded().finishMs() - 35_000) + "ms");
  }

  @Test
  void historyWithoutItsConfigurationLeavesTheVcoresUnknown() {
    assertThat(both(RM_LOG, history()).apps())
        .singleElement()
        .matches(ImportMark.UNKNOWN_VCORES::isOn);
  }

  @Test
  void vcoresThatTheSchedulerCountedStay() {
    String log = Samples.text("rm-log.txt");
    assertThat(both(log, SPARK).stages(0)).isEqualTo(Imported.text(folder, log).stages(0));
  }

  @Test
  void anApplicationThatOnlyOneSourceHasIsKeptAndEachIsCountedOnce() {
    Path other = Fixtures.write(folder, "other", SPARK.replace(ID, "application_1_0002"));
    double otherMbSeconds = Imported.files(folder, List.of(other)).report().read().mbSeconds();
    double logMbSeconds = Imported.text(folder, RM_LOG).report().read().mbSeconds();
    Imported imported =
        Imported.files(
            folder,
            List.of(
                Fixtures.write(folder, "rest", REST),
                other,
                Fixtures.write(folder, "spark", SPARK),
                Fixtures.write(folder, "log", RM_LOG)));
    assertThat(imported.apps()).extracting(AppSpec::id).containsExactly(ID, "application_1_0002");
    assertThat(imported.report().read().mbSeconds()).isEqualTo(logMbSeconds + otherMbSeconds);
  }

  /** Imports two files in either order, which must give the same. */
  private Imported both(String first, String second) {
    Path one = Fixtures.write(folder, "one", first);
    Path two = Fixtures.write(folder, "two", second);
    Imported imported = Imported.files(folder, List.of(one, two));
    assertThat(Imported.files(folder, List.of(two, one))).isEqualTo(imported);
    return imported;
  }

  /** Returns the job of the log's application, with its master up 21 s after the submission. */
  private static String history() {
    return Pattern.compile("(?<=Time\":)\\d+")
        .matcher(Samples.text("jhist.txt"))
        .replaceAll(ms -> Long.toString(Long.parseLong(ms.group()) - 983_000 + START_MS));
  }

  private void configure(int mapMb, int mapVcores, int reduceMb, int reduceVcores) {
    Fixtures.write(
        folder,
        "job_1_0001_conf.xml",
        """
        <configuration>
          <property><name>mapreduce.map.memory.mb</name><value>%s</value></property>
          <property><name>mapreduce.map.cpu.vcores</name><value>%s</value></property>
          <property><name>mapreduce.reduce.memory.mb</name><value>%s</value></property>
          <property><name>mapreduce.reduce.cpu.vcores</name><value>%s</value></property>
        </configuration>
        """
            .formatted(mapMb, mapVcores, reduceMb, reduceVcores));
  }
}
