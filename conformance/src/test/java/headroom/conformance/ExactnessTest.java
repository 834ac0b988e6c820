package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.conformance.referee.RealRelease;
import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every small family on one seed; {@code -Dseeds=N} asks for more. A failing case is kept. */
class ExactnessTest {
  private static final int SEEDS = Integer.getInteger("seeds", 1);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  static Stream<Arguments> cases() {
    return Families.SMALL.stream()
        .flatMap(
            family ->
                LongStream.rangeClosed(1, SEEDS).mapToObj(seed -> Arguments.of(family, seed)));
  }

  /** More seeds of the families in which Spark, MapReduce and Tez run side by side. */
  static Stream<Arguments> frameworks() {
    return Families.SMALL.stream()
        .filter(family -> family.name().endsWith("-frameworks"))
        .flatMap(family -> Stream.of(101L, 102L).map(seed -> Arguments.of(family, seed)));
  }

  /** Seeds that once differed. */
  static Stream<Arguments> mended() {
    return Stream.of(
        // A rule maps an application to a new namesake of the queue that it asked for.
        Arguments.of(Main.family("capacity-all"), 504L),
        // Preemption within such a namesake throws in Hadoop, which loses the round.
        Arguments.of(Main.family("capacity-all"), 9141L),
        // The last event before a stall is the launch of a master.
        Arguments.of(Main.family("capacity-draining").on(RealRelease.HADOOP_3_3), 5L),
        // An application reserves again a node that it has reserved.
        Arguments.of(
            Main.family("fair-all")
                .withProperty("yarn.scheduler.increment-allocation-mb", 1024)
                .withProperty("yarn.scheduler.reservation-threshold.increment-multiple", 2),
            190L));
  }

  @ParameterizedTest(name = "{0} seed {1}")
  @MethodSource({"cases", "frameworks", "mended"})
  void tablesAreHadoopsAndCausesAddUpToItsUnmetTime(Family family, long seed) throws IOException {
    List<String> differences = SideBySide.differences(family.write(seed, folder));

    assertThat(differences)
        .withFailMessage(
            "%s seed %d, in %s%n%s", family, seed, folder, String.join("\n", differences))
        .isEmpty();
    assertThat(unmetMsByApp(folder.resolve(SideBySide.ACTUAL).resolve("waits.csv")))
        .as("causes of %s seed %d", family, seed)
        .isNotEmpty()
        .isEqualTo(unmetMsByApp(folder.resolve(SideBySide.EXPECTED).resolve("apps.csv")));
  }

  @ParameterizedTest(name = "{0} seed {1}")
  @MethodSource({"cases", "frameworks"})
  void skippingHeartbeatsChangesNoByte(Family family, long seed) throws IOException {
    // Other seeds than Hadoop's side gets, so that the two tests see twice as many cases.
    Study study = Study.load(family.write(SEEDS + seed, folder)).tablesOnly();

    for (String pacing : List.of("heartbeat", "continuous")) {
      Path fast = folder.resolve(pacing + "-fast");
      Path slow = folder.resolve(pacing + "-slow");
      study.set("pacing", pacing).run(fast);
      study.set("pacing", pacing).everyHeartbeat(true).run(slow);

      assertThat(Results.files(fast))
          .containsAll(TableComparison.TABLES)
          .isEqualTo(Results.files(slow));
      for (String file : Results.files(fast)) {
        assertThat(Files.mismatch(fast.resolve(file), slow.resolve(file)))
            .as(
                "first byte that differs in %s, %s seed %d, pacing %s, in %s",
                file, family, SEEDS + seed, pacing, folder)
            .isEqualTo(-1);
      }
    }
  }

  private static Map<String, Long> unmetMsByApp(Path table) throws IOException {
    Map<String, Long> sums = new TreeMap<>();
    SideBySide.rows(table)
        .forEach(row -> sums.merge(row.get("app"), Long.parseLong(row.get("unmet_ms")), Long::sum));
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }
}
