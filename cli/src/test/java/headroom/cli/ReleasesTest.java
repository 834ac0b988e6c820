package headroom.cli;

import static headroom.cli.Shell.EXAMPLES;
import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small cases in which the releases of Hadoop differ. The times are those of the real ones. */
class ReleasesTest {
  private static final Path CASES = Path.of("src/test/resources/releases");
  private static final Path UPGRADE = EXAMPLES.resolve("upgrade/scenario.yaml");
  private static final String ASYNCHRONOUS =
      "yarn.scheduler.capacity.schedule-asynchronously.enable";

  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({"2.10.2, 60", "3.3.6, 60", "3.3.6-amzn-5, 60", "3.4, 602", "3.5.0, 602"})
  void aRequestForBusyGpusBlocksItsQueueFromThreeFourOn(String release, long startS)
      throws IOException {
    run(UPGRADE, release);
    assertThat(latestS("am_start_ms")).isEqualTo(startS);
  }

  @Test
  void noUserLimitFactorRejectsEveryApplicationBeforeThreeFour() throws IOException {
    assertThat(run(CASES.resolve("no-user-factor"), "3.4").err()).isEmpty();
    assertThat(latestS("finish_ms")).isEqualTo(66);

    assertThat(run(CASES.resolve("no-user-factor"), "3.3.6").err())
        .contains("scenario.yaml:7", "rejects every application of that queue");
    assertThat(Files.readString(out.resolve("apps.csv")))
        .contains("rejected", "Hadoop 3.3.6 admits no application");
  }

  @Test
  void limitRulesWinOverTheRelease() throws IOException {
    run(CASES.resolve("no-user-factor"), "3.3.6", "--set", "limit-rules=hadoop-3.5");
    assertThat(latestS("finish_ms")).isEqualTo(66);
  }

  /** The real release that is named gives another time, by a rule that is not modelled. */
  @ParameterizedTest
  @CsvSource({
    "fair-share-overflow, am_start_ms, 11, 3.1.1, the Fair Scheduler",
    "pending-users, finish_ms, 548, 3.1.1, the default calculator",
    "size-based-weight, am_start_ms, 62, 3.1.1, the default calculator",
    "rounded-guarantee, finish_ms, 980, 2.10.2, the default calculator"
  })
  void anOlderReleaseRunsAsThreeThreeAndTheResultsSaySo(
      String name, String column, long timeS, String older, String rules) throws IOException {
    assertThat(run(CASES.resolve(name), "3.3.6").err()).isEmpty();
    assertThat(latestS(column)).isEqualTo(timeS);

    run(CASES.resolve(name), older);
    assertThat(latestS(column)).isEqualTo(timeS);
    assertThat(Files.readString(out.resolve("summary.json")))
        .contains("runs under the rules of 3.3", "the real " + older + ", with " + rules);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3.1.1  | the real 3.1.1, with the dominant calculator, the mean wait was off by 11%
          2.7.3  | the real 2.10.2, the nearest that was measured, with the dominant calculator
          3.5    | schedules asynchronously unless
          3.9.1  | later than any release that has been compared
          """)
  void aRunThatIsNotExactSaysWhy(String release, String warning) {
    assertThat(run(UPGRADE, release).err()).contains(warning);
  }

  @Test
  void anUpgradeShowsTheStandInBesideTheExactFigure() throws IOException {
    String printed = compare().out();
    assertThat(rows(out.resolve("comparison.csv")))
        .map(row -> row.get("hadoop") + " " + row.get("pacing"))
        .containsExactly("3.3 heartbeat", "3.5 heartbeat", "3.5 continuous");
    String readme = Files.readString(UPGRADE.resolveSibling("README.md"));
    List<String> shown = readme.split("```text\n|\n```\n", -1)[2].lines().toList();
    assertThat(shown).anyMatch(line -> line.contains("asynchronously"));
    assertThat(oneLine(printed)).contains(shown.stream().map(ReleasesTest::oneLine).toList());
  }

  @Test
  void filesThatTurnAsynchronousSchedulingOffNeedNoStandIn() throws IOException {
    assertThat(compare("--set", ASYNCHRONOUS + "=false").out())
        .contains("the upgrade does not change that");
    assertThat(rows(out.resolve("comparison.csv"))).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "3.3.6-amzn-5, '', 100, 3.3.6-amzn-5",
    "'', 2.10.2, 100, 2.10.2",
    "3.3.6, 3.4.1, 100, 3.4.1",
    "3.4.1, 3.3.6, 100, 3.4.1",
    "3.1.1.7.2.18.0-641, '', 100, 3.4",
    "3.1.1.3.1.4.0-315, '', 100, 3.1.1.3.1.4.0-315",
    "3.1.1-vendor, '', 1w, 3.4",
    "Unknown, '', 100, ''",
    "'', '', 1w, ''"
  })
  void initFindsTheReleaseInTheNodesTheLogAndTheSettings(
      String ofNodes, String ofLog, String capacity, String found) throws IOException {
    var files = new ClusterFiles(out);
    files.conf("capacity-scheduler.xml", "~root.queues=a", "~root.a.capacity=" + capacity);
    files.nodes(ofNodes.isEmpty() ? "" : ", \"version\": \"" + ofNodes + "\"");
    // The cluster was upgraded once, and the files are given in the wrong order.
    Path later = files.write("rm.log", start("02", ofLog) + SUMMARY);
    Path earlier = files.write("rm.log.1", start("01", ofLog.isEmpty() ? "" : "2.7.3"));

    assertThat(
            files
                .init("--history", later, earlier, "--json")
                .done()
                .json()
                .path("hadoop")
                .asText(""))
        .isEqualTo(found);
    assertThat(Files.readAllLines(out.resolve("mine/scenario.yaml")))
        .filteredOn(line -> line.startsWith("hadoop"))
        .isEqualTo(found.isEmpty() ? List.of() : List.of("hadoop: " + found));
  }

  private static final String SUMMARY =
      "2024-01-02 00:10:00,000 INFO resourcemanager.RMAppManager$ApplicationSummary:"
          + " appId=application_1704153600000_0001,name=job,user=ana,queue=a,state=FINISHED,"
          + "startTime=1704154100000,finishTime=1704154200000,finalStatus=SUCCEEDED,"
          + "memorySeconds=409600,vcoreSeconds=400\n";

  private static String start(String day, String version) {
    return """
        2024-01-%s 00:00:00,000 INFO resourcemanager.ResourceManager: STARTUP_MSG:
        /************************************************************
        STARTUP_MSG: Starting ResourceManager
        STARTUP_MSG:   %s
        STARTUP_MSG:   java = 1.8.0_402
        ************************************************************/
        """
        .formatted(day, version.isEmpty() ? "args = []" : "version = " + version);
  }

  private Shell run(Path scenario, String release, Object... more) {
    List<Object> always =
        List.of("run", scenario, "--set", "hadoop=" + release, "--out", out, "--tables-only");
    return headroom(Stream.concat(always.stream(), Stream.of(more)).toArray()).done();
  }

  private Shell compare(Object... more) {
    List<Object> always =
        List.of("compare", UPGRADE, "--vary", "hadoop=3.3,3.5", "--out", out, "--tables-only");
    return headroom(Stream.concat(always.stream(), Stream.of(more)).toArray()).done();
  }

  private long latestS(String column) throws IOException {
    return rows(out.resolve("apps.csv")).stream()
        .mapToLong(row -> Long.parseLong(row.get(column)) / 1000)
        .max()
        .orElseThrow();
  }

  private static String oneLine(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }
}
