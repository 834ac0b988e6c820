package headroom.models.apps.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.cluster.Container;
import headroom.engine.input.InputException;
import headroom.engine.input.Warning;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.models.capacity.config.Site;
import headroom.models.capacity.config.Site.Story;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes have 10 GiB. The first heartbeats at whole seconds. An executor is granted 2 GiB. */
class SparkOnYarnTest {
  private static final String DYNAMIC = "dynamicAllocation.enabled=true ";
  private static final long HOUR_MS = 3_600_000;

  private final Site site =
      new Site(
              "root.queues=q\nroot.q.capacity=100\nmaximum-am-resource-percent=1\nyarn.scheduler.maximum-allocation-mb=16384")
          .option("contention", "off");

  @Test
  void anExecutorHasItsHeapOverheadOffHeapAndPySparkMemory() {
    site.nodes(1, Size.of(65_536, 8), "", 0, Scenario.NEVER);
    Container executor =
        executors(
                run(
                    "executor.instances=1 executor.memory=8g memory.offHeap.enabled=true memory.offHeap.size=2g"
                        + " yarn.isPython=true executor.pyspark.memory=1g",
                    stage(0, 0, Durations.of(1000))))
            .get(0);
    assertThat(executor.request().requested().memoryMb()).isEqualTo(8192 + 819 + 2048 + 1024);
    assertThat(executor.size().memoryMb()).isEqualTo(12_288);
  }

  @ParameterizedTest
  @CsvSource({"1, 1 3 7 15 25 25", "0.5, 1 3 7 13 13 13"})
  void aLaterJobRampsUpEverySecond(double ratio, String targets) {
    site.nodes(400);
    Story story =
        run(
            DYNAMIC + "executor.cores=4 dynamicAllocation.executorAllocationRatio=" + ratio,
            stage(0, 10_000, Durations.uniform(100, 60_000)));
    // The master registers at 0, so its ticks are at whole tenths. An idle cluster grants within
    // 0.5 s.
    assertThat(
            LongStream.rangeClosed(1, 6)
                .mapToObj(
                    second ->
                        ""
                            + executors(story).stream()
                                .filter(each -> each.allocatedMs() < 10_500 + 1000 * second)
                                .count()))
        .containsExactly(targets.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({"100, 201", "500, 601", "1300, 1401", "2900, 3001", "3100, 6001", "6100, 9001"})
  void aContainerIsLaunchedAtTheNextOfTheDoublingHeartbeats(long allocatedMs, long launchedMs) {
    // Only the second node has room, and it heartbeats every 100 ms once it has joined.
    site.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=100")
        .nodes(1, Size.of(2048, 1), "", 0, Scenario.NEVER)
        .nodes(1, Size.of(4096, 4), "", allocatedMs - 50, Scenario.NEVER);
    // The request is made at 1 ms, in the first heartbeat.
    assertThat(
            executors(run("executor.instances=1", stage(0, 0, Durations.of(1000))))
                .get(0)
                .startedMs())
        .isEqualTo(launchedMs);
  }

  @Test
  void userCodeWaitsForFourFifthsOfTheExecutors() {
    site.nodes(1);
    Story story = run("executor.instances=4", stage(0, 0, Durations.of(10_000)));
    assertThat(finishMs(story)).isEqualTo(executors(story).get(3).startedMs() + 10_000);
  }

  @Test
  void userCodeWaitsThirtySecondsAtMost() {
    site.nodes(1, Size.of(7168, 8), "", 0, Scenario.NEVER);
    Story story = run("executor.instances=4", stage(0, 0, Durations.of(10_000)));
    assertThat(executors(story)).hasSize(3);
    assertThat(finishMs(story)).isEqualTo(40_000);
  }

  @ParameterizedTest
  @CsvSource({"cluster, 60000", "client, 40000"})
  void aClientHasBeenWaitingSinceItsSubmission(String mode, long finishMs) {
    site.nodes(1, Size.of(3072, 8), "", 0, Scenario.NEVER);
    String conf = "headroom.masterStartup=20s submit.deployMode=" + mode;
    assertThat(finishMs(run(conf, stage(0, 0, Durations.of(10_000))))).isEqualTo(finishMs);
  }

  @ParameterizedTest
  @CsvSource({
    "shuffle.service.enabled=true, 80",
    "dynamicAllocation.shuffleTracking.timeout=30s, 100",
    "shuffle.service.enabled=false, 300"
  })
  void anIdleExecutorStaysForItsShuffleOutput(String conf, long goneS) {
    site.nodes(2);
    Story story =
        run(
            DYNAMIC + "executor.instances=2 " + conf,
            stage(0, 0, Durations.of(20_000, 20_000)),
            stage(0, 0, Durations.of(80_000), 0),
            stage(1, 200_000, Durations.uniform(0, 1), 1));
    long beginMs = executors(story).get(1).startedMs();
    // It is given back at the master's next heartbeat.
    assertThat(
            executors(story).stream().mapToLong(Container::finishedMs).min().orElseThrow()
                - beginMs)
        .isBetween(1000 * goneS, 1000 * goneS + 3100);
  }

  @ParameterizedTest
  @CsvSource({"FIFO, 140000", "FAIR, 120000", "FAIR headroom.pool.a.minShare=2, 140000"})
  void fairPoolsShareTheSlots(String mode, long runtimeMs) {
    site.nodes(1);
    // The short job is followed by a pause of 100 s, so the sooner it ends the sooner all does.
    Story story =
        run(
            "executor.instances=1 executor.cores=2 scheduler.mode=" + mode,
            inPool("a", stage(0, 0, Durations.uniform(6, 10_000))),
            inPool("b", stage(1, 0, Durations.uniform(2, 10_000))),
            stage(2, 100_000, Durations.uniform(0, 1), 1));
    assertThat(finishMs(story) - executors(story).get(0).startedMs()).isEqualTo(runtimeMs);
  }

  @Test
  void eachNewExecutorPaysItsStartUpAndItsWarmUps() {
    site.nodes(1);
    StageSpec tasks = stage(0, 0, Durations.uniform(2, 10_000));
    Story story =
        run(
            "executor.instances=1 headroom.executorStartup=4s headroom.executorWarmUp=2s headroom.masterShutdown=500ms",
            tasks.withSpark(new SparkStage(0, "default", null, 1000, false)));
    assertThat(finishMs(story) - executors(story).get(0).startedMs())
        .isEqualTo(4000 + 2000 + 1000 + 20_000 + 500);
  }

  @ParameterizedTest
  @ValueSource(longs = {30_000, 70_000})
  void shuffleOutputIsWrittenAgainIfItsNodeIsLost(long lostMs) {
    site.nodes(1, Size.of(1024, 1), "", 0, Scenario.NEVER)
        .nodes(1, Size.of(2048, 1), "", 0, lostMs)
        .nodes(1, Size.of(2048, 1), "", lostMs, Scenario.NEVER);
    Story story =
        run(
            "executor.instances=1",
            stage(0, 0, Durations.uniform(2, 20_000)),
            stage(0, 0, Durations.of(50_000), 0));
    // In the map stage or after it, the second executor must do everything.
    assertThat(finishMs(story) - executors(story).get(1).startedMs()).isEqualTo(40_000 + 50_000);
  }

  @Test
  void aMemoryThatIsLessThanWasUsedIsBeyondTheHistory() {
    site.nodes(1);
    // 0.6 of 1,024 - 300 MiB is 434 MiB, for two slots.
    run(
        "executor.cores=2 headroom.taskMemoryUsed=218m headroom.cacheNeeds=869m headroom.tasksFollowedSlots=2",
        stage(0, 0, Durations.of(1000)));
    assertThat(site.warnings().list()).hasSize(3).allMatch(Warning::isBeyondHistory);
  }

  @Test
  void whatWasRecordedIsWithinTheHistory() {
    site.nodes(1);
    run(
        "executor.cores=2 headroom.taskMemoryUsed=217m headroom.cacheNeeds=868m headroom.tasksFollowedSlots=4",
        stage(0, 0, Durations.of(1000)));
    assertThat(site.warningTexts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"executor.instances=0", DYNAMIC + "dynamicAllocation.maxExecutors=0"})
  void anApplicationThatMayHaveNoExecutorIsRefused(String conf) {
    site.nodes(1);
    assertThatThrownBy(() -> run(conf, stage(0, 0, Durations.of(1000))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("without executors");
  }

  /** Properties are written without "spark.". */
  private Story run(String properties, StageSpec... stages) {
    Map<String, String> conf = new TreeMap<>();
    for (String property : properties.split(" +", -1)) {
      String[] sides = property.split("=", 2);
      conf.put(("spark." + sides[0]).replace("spark.headroom.", "headroom.spark."), sides[1]);
    }
    var master = new MasterSpec(Size.of(1024, 1), null, 0);
    return site.submit(Site.app("job", 0, "q", "ana", master, stages).withFramework("spark", conf))
        .run(HOUR_MS / 1000);
  }

  private static StageSpec stage(int job, long delayMs, Durations tasks, Integer... after) {
    return new StageSpec("s", List.of(after), Size.of(1024, 1), null, tasks, delayMs)
        .withSpark(new SparkStage(job, "default", null, 0, false));
  }

  private static StageSpec inPool(String pool, StageSpec stage) {
    return stage.withSpark(new SparkStage(stage.spark().job(), pool, null, 0, false));
  }

  private static List<Container> executors(Story story) {
    return story.containers.stream()
        .filter(container -> !container.request().isMaster())
        .sorted(Comparator.comparingLong(Container::number))
        .toList();
  }

  private static long finishMs(Story story) {
    return story.result("job").finishMs();
  }
}
