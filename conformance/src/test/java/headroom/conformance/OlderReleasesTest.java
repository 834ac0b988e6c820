package headroom.conformance;

import static headroom.conformance.referee.RealRelease.HADOOP_3_3;
import static headroom.conformance.referee.RealRelease.HADOOP_3_4;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.referee.RealRelease;
import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A few cases on the real 3.3.6 and 3.4.3, in each of which the next release decides otherwise. */
class OlderReleasesTest {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  static Stream<Arguments> cases() {
    return Stream.of(
        Arguments.of(HADOOP_3_3, "capacity-tuning", 1),
        Arguments.of(HADOOP_3_3, "capacity-groups", 1),
        Arguments.of(HADOOP_3_3, "capacity-groups", 2),
        Arguments.of(HADOOP_3_3, "capacity-auto-v1", 1),
        Arguments.of(HADOOP_3_3, "capacity-label-limits", 1),
        Arguments.of(HADOOP_3_3, "capacity-later-settings", 1),
        Arguments.of(HADOOP_3_3, "capacity-all", 1),
        Arguments.of(HADOOP_3_3, "capacity-all", 2),
        Arguments.of(HADOOP_3_3, "capacity-all", 3),
        Arguments.of(HADOOP_3_3, "fair-placement", 2),
        Arguments.of(HADOOP_3_3, "fair-later-settings", 1),
        Arguments.of(HADOOP_3_4, "capacity-label-limits", 2),
        Arguments.of(HADOOP_3_4, "capacity-all", 13));
  }

  @ParameterizedTest(name = "{0} {1} seed {2}")
  @MethodSource("cases")
  void tablesAreThoseOfTheRealRelease(RealRelease release, String family, int seed)
      throws IOException {
    Path scenario = Main.family(family).on(release).write(seed, folder);
    assertThat(SideBySide.differences(scenario)).as("in %s", folder).isEmpty();

    Path asNext = folder.resolve("as-next");
    String next = RealRelease.values()[release.ordinal() - 1].version;
    Study.load(scenario).set("hadoop", next).tablesOnly().run(asNext);
    assertThat(
            TableComparison.differences(
                folder.resolve(SideBySide.EXPECTED), asNext, TableComparison.TABLES))
        .as("differences under the rules of %s", next)
        .isNotEmpty();
  }
}
