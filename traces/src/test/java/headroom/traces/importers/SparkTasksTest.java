package headroom.traces.importers;

import static headroom.traces.importers.SparkLogs.end;
import static headroom.traces.importers.SparkLogs.executor;
import static headroom.traces.importers.SparkLogs.job;
import static headroom.traces.importers.SparkLogs.submitted;
import static headroom.traces.importers.SparkLogs.task;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An event log gives stages and tasks, without what they waited for. */
class SparkTasksTest {
  private static final String ID = "application_1_0001";
  private static final String FIXED = "submit.deployMode=cluster executor.instances=1";

  /** A job of two stages with one task each, from 10 s to 31 s. */
  private static final String FIRST_JOB =
      job(0, "default", 1, "0:1", "1:2:0")
          + submitted("0:1", 10_000, 1, 1)
          + task(0, 0, 1, 10_000, 20_000)
          + submitted("1:2:0", 21_000, 1, 1)
          + task(1, 0, 1, 21_000, 31_000);

  @TempDir Path folder;

  @Test
  void stagesKeepTheirOrderAndTheDriversPauses() {
    Imported imported =
        read(
            FIXED,
            FIRST_JOB
                + job(1, "late", 1, "2:1", "3:3:2")
                + submitted("3:3:2", 50_000, 1, 1)
                + task(3, 0, 1, 50_000, 55_000));
    // User code began at 4 s, with its executor. Stage 2 was skipped: stage 0 had computed its RDD.
    assertThat(imported.stages(0))
        .containsExactly(
            "stage-0 []+6000 704/1 1x10000",
            "stage-1 [0]+1000 704/1 1x10000",
            "stage-3 [0, 1]+19000 704/1 1x5000",
            "stop [2]+5000 704/1 []");
    StageSpec later = imported.apps().get(0).stages().get(2);
    assertThat(later.spark()).isEqualTo(new SparkStage(1, "late", List.of(0), 0, false));
    assertThat(later.cpu()).isEqualTo(new CpuUse(0.5, 1));
    assertThat(imported.toString()).doesNotContain("hunter2");
  }

  @Test
  void jobsThatOverlapDoNotFollowEachOther() {
    String events =
        job(0, "a", 1, "0:1")
            + submitted("0:1", 10_000, 1, 1)
            + job(1, "b", 1, "1:2")
            + submitted("1:2", 12_000, 1, 1)
            + task(1, 0, 1, 12_000, 15_000)
            + task(0, 0, 1, 10_000, 20_000)
            + job(2, "a", 1, "2:3")
            + submitted("2:3", 22_000, 1, 1)
            + task(2, 0, 1, 22_000, 23_000);
    assertThat(read(FIXED, events).stages(0))
        .startsWith(
            "stage-0 []+6000 704/1 1x10000",
            "stage-1 []+8000 704/1 1x3000",
            "stage-2 [0, 1]+2000 704/1 1x1000");
  }

  @Test
  void waitingForExecutorsIsNotWork() {
    String late =
        job(0, "default", 1, "0:1")
            + submitted("0:1", 32_000, 1, 1)
            + executor(1, 600_000, 2, 0)
            + task(0, 0, 1, 600_000, 610_000);
    Imported imported =
        Imported.text(folder, SparkLogs.start("3.5.5", ID, 0, FIXED) + late + end(610_000));
    // User code gave up waiting at 30 s.
    assertThat(imported.stages(0))
        .containsExactly("stage-0 []+2000 704/1 1x10000", "stop [0]+0 704/1 []");
    assertThat(conf(imported)).containsEntry("headroom.spark.executorStartup", "5000ms");
  }

  @Test
  void aTaskKeepsItsOwnFailuresButNotItsLosses() {
    String events =
        submitted("0:1", 10_000, 3, 3)
            + task(0, 0, 1, 10_000, 12_000).replace("Success", "ExceptionFailure")
            + task(0, 0, 1, 12_000, 17_000)
            + task(0, 1, 1, 10_000, 19_000).replace("Success", "ExecutorLostFailure")
            + task(0, 1, 1, 19_000, 23_000)
            // A speculative copy ends the task, although the original runs on.
            + task(0, 2, 1, 24_000, 26_000).replace("false", "true")
            + task(0, 2, 1, 20_000, 50_000);
    assertThat(read(FIXED, events).stages(0).get(0)).endsWith("[7000, 4000, 6000]");
  }

  @Test
  void shuffleOutputThatWasWrittenAgainIsLeftOut() {
    String events =
        job(0, "default", 2, "0:1")
            + submitted("0:1", 10_000, 2, 2)
            + task(0, 0, 1, 10_000, 20_000)
            + task(0, 1, 1, 10_000, 20_000)
            + job(1, "default", 2, "1:1", "2:2:1")
            + submitted("1:1", 30_000, 1, 2)
            + task(1, 0, 1, 30_000, 40_000)
            + submitted("2:2:1", 41_000, 1, 1)
            + task(2, 0, 1, 41_000, 42_000);
    // The pause before the job stays, and the 10 s of writing again go.
    assertThat(read(FIXED, events).stages(0).get(1)).isEqualTo("stage-2 [0]+11000 704/1 1x1000");
  }

  @Test
  void warmingUpIsTakenOutOfTheFirstTasks() {
    String cold = "Deserialize Time\":800";
    String events =
        submitted("0:1", 10_000, 4, 4)
            + (task(0, 0, 1, 10_000, 15_800) + task(0, 1, 1, 10_000, 15_800))
                .replace("Deserialize Time\":0", cold)
            + task(0, 2, 1, 15_800, 20_800)
            + task(0, 3, 1, 15_800, 20_800)
            + submitted("1:2:0", 21_000, 4, 4)
            + task(1, 0, 1, 21_000, 24_000)
            + task(1, 1, 1, 21_000, 24_020)
            + task(1, 2, 1, 24_000, 25_000)
            + task(1, 3, 1, 24_020, 25_040);
    Imported imported = read(FIXED, events);
    assertThat(conf(imported)).containsEntry("headroom.spark.executorWarmUp", "800ms");
    assertThat(imported.stages(0).get(0)).endsWith("4x5000");
    assertThat(imported.stages(0).get(1)).endsWith("[1000, 1020, 1000, 1020]");
    assertThat(imported.apps().get(0).stages().get(1).spark().warmUpMs()).isEqualTo(2000);
  }

  @Test
  void pythonsCpuTimeIsUnknown() {
    assertThat(
            read(FIXED, FIRST_JOB.replace("MapPartitionsRDD", "PythonRDD")).apps().get(0).stages())
        .allMatch(stage -> stage.cpu().equals(CpuUse.UNKNOWN));
  }

  @Test
  void anApplicationWithoutPropertiesGetsWhatItsLogShows() {
    Imported imported = read("master=spark://secret:7077", executor(2, 4000, 2, 0) + FIRST_JOB);
    assertThat(conf(imported))
        .containsEntry("spark.executor.instances", "2")
        .containsEntry("spark.executor.cores", "2");
    assertThat(imported.toString()).doesNotContain("secret");
  }

  @Test
  void aValueThatCannotBeReadIsDroppedUnseen() {
    Imported imported =
        read(
            FIXED
                + " dynamicAllocation.executorIdleTimeout=hunter2 dynamicAllocation.cachedExecutorIdleTimeout=2min",
            FIRST_JOB);
    assertThat(conf(imported))
        .containsEntry("spark.dynamicAllocation.cachedExecutorIdleTimeout", "120000ms");
    assertThat(imported.text()).contains("executorIdleTimeout that cannot be read");
    assertThat(imported.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "3.3.0-amzn-0, executor.memory=4743M",
    "2.2.0, yarn.executor.memoryOverhead=1000",
    "3.5.5, master=mesos://m executor.memory=4294967296 mesos.executor.memoryOverhead=4096",
    "4.0.0, executor.minMemoryOverhead=1g memory.offHeap.enabled=true memory.offHeap.size=8g",
    "3.5.5, executor.resource.gpu.amount=1 yarn.executor.resource.licence.amount=2"
  })
  void theConfGivesTheExecutorThatWasLogged(String version, String properties) {
    String start = SparkLogs.start(version, ID, 0, properties) + executor(1, 4000, 2, 0);
    Size logged = Imported.text(folder, start + end(60_000)).apps().get(0).stages().get(0).size();
    AppSpec app = Imported.text(folder, start + FIRST_JOB + end(60_000)).apps().get(0);
    assertThat(new SparkContainers(AppConf.of(app)).executor()).isEqualTo(logged);
  }

  @Test
  void theLimitsOfTheLogAreThoseThatItsOwnRunMeets() {
    String cached =
        FIRST_JOB
            .replace("\"RDD ID\":2", "\"RDD ID\":1")
            .replace("Use Memory\":false", "Use Memory\":true");
    String events =
        cached
            .replace("Memory\":0", "Memory\":104857600")
            .replace("Bytes Read\":0", "Bytes Read\":52428800");
    assertThat(conf(read(FIXED, events)))
        .containsEntry("headroom.spark.taskMemoryUsed", "100m")
        .containsEntry("headroom.spark.cacheNeeds", "100m");
    // Each of two slots has 0.6 of 1,024 - 300 MiB.
    assertThat(
            conf(
                read(
                    FIXED,
                    events.replace("104857600", "1048576000").replace("52428800", "524288000"))))
        .containsEntry("headroom.spark.taskMemoryUsed", "217m")
        .containsEntry("headroom.spark.cacheNeeds", "434m")
        .containsEntry("headroom.spark.cacheWasFull", "true");
  }

  @Test
  void anExecutorThatWentDespiteItsShuffleGivesTheTimeout() {
    String removed =
        "{\"Event\":\"SparkListenerExecutorRemoved\",\"Timestamp\":%s,\"Executor ID\":\"1\",\"Removed Reason\":\"Executor killed by driver.\"}\n";
    assertThat(
            conf(
                read(
                    "dynamicAllocation.enabled=true",
                    FIRST_JOB + removed.formatted(SparkLogs.START_MS + 56_000))))
        .containsEntry("spark.dynamicAllocation.shuffleTracking.timeout", "25000ms");
  }

  @Test
  void executorsOfSeveralSizesKeepTheirRecordedLength() {
    Imported imported = read(FIXED, executor(2, 4000, 4, 0) + FIRST_JOB);
    assertThat(imported.apps())
        .allMatch(ImportMark.RECORDED_EXECUTORS::isOn)
        .noneMatch(SparkContainers::hasExecutors);
    assertThat(imported.text()).contains("with executors of several sizes");
  }

  @Test
  void aDroppedResourceLeavesTheExecutors() {
    String log =
        log(FIXED + " executor.resource.gpu.amount=1 task.resource.gpu.amount=0.5", FIRST_JOB);
    assertThat(Imported.text(folder, log).report().resources()).containsExactly(Apps.GPU);
    assertThat(conf(Imported.text(folder, log, "drop-resource=" + Apps.GPU)).keySet())
        .noneMatch(key -> key.contains("gpu"));
  }

  /** Imports a log of a minute, with an executor of 2 cores from its fourth second. */
  private Imported read(String properties, String events) {
    return Imported.text(folder, log(properties, events));
  }

  private static String log(String properties, String events) {
    return SparkLogs.start("3.5.5", ID, 0, properties)
        + executor(1, 4000, 2, 0)
        + events
        + end(60_000);
  }

  private static Map<String, String> conf(Imported imported) {
    return imported.apps().get(0).conf();
  }
}
