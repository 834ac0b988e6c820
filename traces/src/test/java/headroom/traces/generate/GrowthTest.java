package headroom.traces.generate;

import static headroom.traces.Fixtures.all;
import static headroom.traces.Fixtures.app;
import static headroom.traces.Fixtures.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Workload;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest {
  private static final long HOUR_MS = 3_600_000;

  /** 100 applications in the first hour, none in the second, and 1,000 in the third. */
  private final Workload day =
      Workload.of(
          IntStream.range(0, 1100)
              .mapToObj(i -> app("a" + i, i < 100 ? i * 36_000L : 2 * HOUR_MS + (i - 100) * 3600L))
              .toList());

  @Test
  void factorOneIsTheWorkloadItself() {
    assertThat(Growth.scale(day, 1, 7)).isSameAs(day);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1.5, 2, 3.25})
  void eachHourGrowsByTheFactor(double factor) {
    for (long seed = 0; seed < 5; seed++) {
      List<AppSpec> grown = all(Growth.scale(day, factor, seed));
      Map<Long, Long> byHour =
          grown.stream()
              .collect(
                  Collectors.groupingBy(app -> app.submitMs() / HOUR_MS, Collectors.counting()));
      assertThat(byHour).as("seed " + seed).containsOnlyKeys(0L, 2L);
      // An hour has four windows, each off by under one.
      assertThat((double) byHour.get(0L)).as("seed " + seed).isCloseTo(100 * factor, within(4.0));
      assertThat((double) byHour.get(2L)).as("seed " + seed).isCloseTo(1000 * factor, within(4.0));
      assertThat(grown)
          .isSortedAccordingTo(Comparator.comparingLong(AppSpec::submitMs))
          .extracting(AppSpec::id)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aSeedReplaysAndALargerFactorOnlyAdds() {
    List<AppSpec> grown = all(Growth.scale(day, 1.5, 1));
    assertThat(grown)
        .isEqualTo(all(Growth.scale(day, 1.5, 1)))
        .isNotEqualTo(all(Growth.scale(day, 1.5, 2)));
    assertThat(new HashSet<>(grown).containsAll(all(day))).isTrue();
    assertThat(new HashSet<>(all(Growth.scale(day, 2.2, 1))).containsAll(grown)).isTrue();
  }

  @Test
  void aBurstStaysABurstAndIdsNeverMeet() {
    List<AppSpec> grown = all(Growth.scale(Workload.of(List.of(app("a", 5), app("a~2", 5))), 2, 0));
    assertThat(grown)
        .extracting(app -> app.id() + "@" + app.submitMs())
        .containsExactly("a@5", "a~2@5", "a~2~1@5", "a~2~2@5");
  }

  @ParameterizedTest
  @CsvSource({
    "0, is out of range",
    "-1, is out of range",
    "1001, is out of range",
    "NaN, is not a number in range"
  })
  void otherFactorsAreRefused(String factor, String problem) {
    assertThat(refusal(() -> Growth.factor(new Setting("growth", factor, Location.of("--set")))))
        .contains("growth = '" + factor + "' " + problem);
  }
}
