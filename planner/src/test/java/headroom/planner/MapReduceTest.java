package headroom.planner;

import static headroom.planner.FrameworkCase.stage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import headroom.planner.FrameworkCase.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A master starts at 0 s and asks for its maps at 1 s, and they start at 2 s. */
class MapReduceTest {
  private static final String SLOW_START = "mapreduce.job.reduce.slowstart.completedmaps";
  private static final String AFTER = "'after': ['map'],";
  private static final String[] SHORT_AND_LONG_MAP = {
    stage("map", "", 10, 100), stage("reduce", AFTER, 5)
  };
  private static final String TWO_QUEUES =
      ", set: {yarn.scheduler.capacity.root.queues: 'default,tez',"
          + " yarn.scheduler.capacity.root.default.capacity: 50,"
          + " yarn.scheduler.capacity.root.tez.capacity: 50}";

  @TempDir Path folder;
  private FrameworkCase job;

  @BeforeEach
  void newCase() {
    job = new FrameworkCase(folder, "mapreduce");
  }

  @Test
  void aReduceHoldsItsContainerFromSlowStartUntilTheLastMapEnds() throws IOException {
    job.app("job", "", SHORT_AND_LONG_MAP);

    // The first map ends at 12 s. The reduce is asked for at 13 s, and works from 102 s.
    assertThat(job.run().history("reduce")).containsExactly("14-107 finished");
    assertThat(job.run(SLOW_START + "=0").history("reduce")).containsExactly("3-107 finished");
    assertThat(job.run(SLOW_START + "=0.51").history("reduce")).containsExactly("104-109 finished");
  }

  @Test
  void theMasterStaysToCommit() throws IOException {
    job.app("job", "'conf': {'headroom.mapreduce.masterShutdown': '4s'},", SHORT_AND_LONG_MAP);

    assertThat(job.run().history("AM")).containsExactly("0-111 finished");
  }

  /** The master has 1 of 22 GiB, so tasks can have 21, or 10 where the queue is limited to half. */
  @ParameterizedTest
  @CsvSource({
    "fifo, yarn.app.mapreduce.am.job.reduce.rampup.limit=0.5, 10",
    "fifo, yarn.app.mapreduce.am.job.reduce.rampup.limit=0.2, 4",
    "capacity, yarn.scheduler.capacity.root.default.user-limit-factor=2, 10",
    "capacity, yarn.scheduler.capacity.root.default.user-limit-factor=1, 5",
    "fair, allocations.queueMaxResourcesDefault=100%, 10",
    "fair, allocations.queueMaxResourcesDefault=50%, 5"
  })
  void whileManyMapsWaitReducesGetAShareOfHeadroomAndHoldings(
      String scheduler, String override, int reduces) throws IOException {
    job.scheduler = scheduler;
    job.nodes = "{name: a, memory: 22GiB, vcores: 64}";
    job.more = scheduler.equals("capacity") ? TWO_QUEUES : "";
    int[] mapSeconds = IntStream.range(0, 200).map(map -> 60 + map % 17).toArray();
    job.app("job", "", stage("map", "", mapSeconds), stage("reduce", AFTER, new int[30]));

    // When 30 maps have yet to start, over half have finished.
    long atMs = job.run(override).rows("map").get(170).allocatedMs();

    assertThat(job.rows("reduce")).filteredOn(row -> row.allocatedMs() < atMs).hasSize(reduces);
    assertThat(job.rows("reduce")).filteredOn(row -> row.outcome().equals("finished")).hasSize(30);
  }

  /** Node b leaves at 50 s with the long map, while four reduces fill node a. */
  @ParameterizedTest
  @CsvSource({"0, 300, 50", "20, 300, 71", "900, 300, 351", "900, -1, 951"})
  void reducesAreKilledForAMapThatCannotRun(int delay, int unconditional, int killedSecond)
      throws IOException {
    job.nodes =
        "{name: a, memory: 5GiB, vcores: 8}, {name: b, memory: 4GiB, vcores: 8, leave: 50s}";
    job.app(
        "job", "", stage("map", "'memory_mb': 4096,", 10, 100), stage("reduce", AFTER, 5, 5, 5, 5));

    job.run(
        "mapreduce.job.reducer.preempt.delay.sec=" + delay,
        "mapreduce.job.reducer.unconditional-preempt.delay.sec=" + unconditional);

    assertThat(job.history("reduce").subList(0, 4)).containsOnly("14-" + killedSecond + " killed");
    assertThat(job.history("map"))
        .containsExactly(
            "2-12 finished",
            "2-50 lost",
            (killedSecond + 1) + "-" + (killedSecond + 101) + " finished");
    assertThat(job.history("AM")).singleElement().asString().endsWith("finished");
  }

  @Test
  void mapsThatFinishedOnALostNodeRunAgainIfTheJobHasReduces() throws IOException {
    String nodes =
        "{name: a, memory: 5GiB, vcores: 8}, {name: b, memory: 4GiB, vcores: 8, leave: 50s}";
    String maps = stage("map", "'memory_mb': 4096,", 100, 10);
    job.nodes = nodes;
    var mapsOnly = new FrameworkCase(folder, "mapreduce").app("job", "", maps);
    mapsOnly.nodes = nodes;

    assertThat(job.app("job", "", maps, stage("reduce", AFTER, 5)).run().history("map"))
        .containsExactly("2-102 finished", "2-12 finished", "103-113 finished");
    assertThat(job.history("reduce")).containsExactly("14-50 lost", "114-119 finished");
    assertThat(mapsOnly.run().history("map")).hasSize(2);
  }

  @Test
  void limitsOnRunningTasksMakeWaves() throws IOException {
    job.app("job", "", stage("map", "", 10, 10, 10), stage("reduce", AFTER, 5, 5))
        .run("mapreduce.job.running.map.limit=2", "mapreduce.job.running.reduce.limit=1");

    assertThat(job.history("map"))
        .containsExactly("2-12 finished", "2-12 finished", "13-23 finished");
    assertThat(job.history("reduce")).containsExactly("14-28 finished", "29-34 finished");
  }

  @Test
  void theNarrowerQueuesOverrideWinsEvenIfTheQueueIsNamedLikeAFramework() throws IOException {
    job.scheduler = "capacity";
    job.nodes = "{name: a, memory: 64GiB, vcores: 64}";
    job.more = TWO_QUEUES;
    job.app("first", "", SHORT_AND_LONG_MAP).app("second", "'queue': 'tez',", SHORT_AND_LONG_MAP);

    job.run(
        "queue.root.tez.mapreduce.reduce.memory.mb=3072",
        "mapreduce.reduce.memory.mb=2048",
        "queue.default.yarn.app.mapreduce.am.resource.mb=4096");

    assertThat(job.rows)
        .extracting(row -> row.app() + " " + row.stage() + " " + row.memoryMb())
        .contains("first AM 4096", "first reduce 2048", "second AM 1024", "second reduce 3072");
  }

  @Test
  void aSiteFileGivesDefaultsButNoSizes() throws IOException {
    Files.writeString(
        folder.resolve("mapred-site.xml"),
        """
        <configuration>
          <property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value>1</value></property>
          <property><name>mapreduce.reduce.memory.mb</name><value>4096</value></property>
          <property><name>mapreduce.framework.name</name><value>yarn</value></property>
        </configuration>
        """);
    job.more = ", config: [mapred-site.xml]";
    job.app("plain", "", SHORT_AND_LONG_MAP)
        .app("own", "'conf': {'" + SLOW_START + "': 0.5},", SHORT_AND_LONG_MAP);

    assertThat(job.run().rows("reduce"))
        .extracting(row -> row.app() + " " + row.allocatedMs() + " " + row.memoryMb())
        .containsExactly("own 13000 1024", "plain 103000 1024");
    assertThat(job.warnings).noneMatch(warning -> warning.contains("mapreduce."));
  }

  @Test
  void aForecastSaysWhatTheHistoryCannotTell() throws IOException {
    job.app(
        "job",
        "'recorded': {'start_ms': 0, 'finish_ms': 107000},"
            + " 'conf': {'headroom.mapreduce.recordedSlowStart': 0.05},",
        SHORT_AND_LONG_MAP);

    assertThat(job.run("mapreduce.map.memory.mb=2048").warnings).isEmpty();
    assertThat(job.run("mapreduce.map.memory.mb=512").warnings)
        .singleElement()
        .asString()
        .contains("cannot tell", "less memory");
    assertThat(job.run(SLOW_START + "=0.8").warnings)
        .singleElement()
        .asString()
        .contains("cannot tell", "slow start");
  }

  @ParameterizedTest
  @CsvSource({
    SLOW_START + "=80, is not from 0 to 1",
    "mapreduce.job.reduce.slowstart.completedmap=1, the nearest key is '" + SLOW_START,
    "mapreduce.map.memory.mb=4g, is not a number",
    "queue.other." + SLOW_START + "=1, reaches no application that is a MapReduce job",
    "tez.am.container.reuse.enabled=false, reaches no application that runs on Tez"
  })
  void aWrongOverrideIsRefused(String override, String message) {
    job.app("job", "", SHORT_AND_LONG_MAP);

    assertThatThrownBy(() -> job.run(override))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aMastersSizeInConfIsNotIgnoredSilently() throws IOException {
    String memory = "yarn.app.mapreduce.am.resource.mb";
    job.app("job", "'conf': {'" + memory + "': 2048},", SHORT_AND_LONG_MAP);

    assertThat(job.run().warnings).singleElement().asString().contains(memory, "ignored");
    assertThat(job.run(memory + "=3072").warnings).isEmpty();
  }

  @Test
  void aThirdStageIsRefused() {
    job.app("job", "", stage("map", "", 1), stage("reduce", AFTER, 1), stage("more", "", 1));

    assertThatThrownBy(job::run).hasMessageContainingAll("workload.jsonl:1", "has 3 stages");
  }

  @Test
  void aWorkloadOfVersionOneKeepsItsMeaning() throws IOException {
    job.app("job", "'format_version': 1,", SHORT_AND_LONG_MAP);

    assertThat(job.run().history("reduce")).containsExactly("103-108 finished");
  }

  @Test
  void underMesosItsStagesArePlainTasks() throws IOException {
    job.scheduler = "mesos";
    List<Row> maps = job.app("job", "", SHORT_AND_LONG_MAP).run().rows("map");

    assertThat(job.rows("reduce").get(0).allocatedMs())
        .isGreaterThanOrEqualTo(maps.get(1).finishedMs());
    assertThat(job.warnings).anyMatch(warning -> warning.contains("no master under Mesos"));
    assertThatThrownBy(() -> job.run(SLOW_START + "=1")).hasMessageContaining("does not read");
  }
}
