package headroom.traces.generate;

import static headroom.traces.Fixtures.all;
import static headroom.traces.Fixtures.app;
import static headroom.traces.Fixtures.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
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
    assertThat(scale(day, 1, 7)).isSameAs(day);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1.5, 2, 3.25})
  void eachHourGrowsByTheFactor(double factor) {
    for (long seed = 0; seed < 5; seed++) {
      List<AppSpec> grown = all(scale(day, factor, seed));
      Map<Long, Long> byHour =
          grown.stream()
              .collect(
                  Collectors.groupingBy(app -> app.submitMs() / HOUR_MS, Collectors.counting()));
      assertThat(byHour).as("seed " + seed).containsOnlyKeys(0L, 2L);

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
    List<AppSpec> grown = all(scale(day, 1.5, 1));
    assertThat(grown).isEqualTo(all(scale(day, 1.5, 1))).isNotEqualTo(all(scale(day, 1.5, 2)));
    assertThat(new HashSet<>(grown).containsAll(all(day))).isTrue();
    assertThat(new HashSet<>(all(scale(day, 2.2, 1))).containsAll(grown)).isTrue();
  }

  @Test
  void aBurstStaysABurstAndIdsNeverMeet() {
    List<AppSpec> grown = all(scale(Workload.of(List.of(app("a", 5), app("a~2", 5))), 2, 0));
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
    assertThat(refusal(() -> factors("growth=" + factor)))
        .contains("growth = '" + factor + "' " + problem);
  }

  @Test
  void aBurstAmongSteadyArrivalsDoublesWithinItself() {
    var random = new SplittableRandom(1);
    List<AppSpec> apps = poisson("steady", random, 9000, 24 * HOUR_MS);
    for (int i = 0; i < 24 * 20; i++) {
      apps.add(app("burst" + i, i / 20 * HOUR_MS + HOUR_MS / 2 + random.nextLong(10_000)));
    }

    List<AppSpec> copies = copies(apps, "burst");

    // All are in one queue, so a burst's period may take in a steady neighbour or two.
    assertThat(copies).hasSize(480);
    assertThat(
            copies.stream().filter(app -> Math.abs(app.submitMs() % HOUR_MS - 1_805_000) < 10_000))
        .hasSizeGreaterThan(450);
  }

  @Test
  void sparseArrivalsComeNoCloserThanTwiceAsManyWould() {
    List<AppSpec> apps = poisson("a", new SplittableRandom(2), 2 * HOUR_MS, 8000 * HOUR_MS);

    List<AppSpec> grown = all(scale(Workload.of(apps), 2, 0));

    // At one an hour, 1 - exp(-5/60) = 8% follow another within five minutes.
    long close =
        IntStream.range(1, grown.size())
            .filter(i -> grown.get(i).submitMs() - grown.get(i - 1).submitMs() < 300_000)
            .count();
    assertThat((double) close / grown.size()).isCloseTo(0.08, within(0.015));
  }

  @Test
  void theNarrowestFactorCountsAndLeavesOtherQueuesAsTheyWere() {
    List<String> queues = List.of("root.etl", "root.ml.train", "root.ml.serve", "root.mlops");
    Workload given =
        day.map(
            app ->
                app.resubmitted(
                    app.id(),
                    app.submitMs(),
                    queues.get(Integer.parseInt(app.id().substring(1)) % 4)));

    List<AppSpec> grown =
        all(
            Growth.scale(
                given, factors("growth=1.2", "growth.ml=3", "growth.root.ml.serve=0.4"), 5));

    Map<String, List<AppSpec>> byQueue =
        grown.stream().collect(Collectors.groupingBy(AppSpec::queue));
    List<Integer> expected = List.of(330, 825, 110, 330);
    for (int i = 0; i < queues.size(); i++) {
      assertThat(byQueue.get(queues.get(i)))
          .hasSizeBetween(expected.get(i) - 2, expected.get(i) + 2);
    }
    assertThat(new HashSet<>(all(scale(given, 1.2, 5))).containsAll(byQueue.get("root.etl")))
        .isTrue();
  }

  @Test
  void aPipelineGrowsByTheLargestFactorOfItsApplications() {
    AppSpec train = app("train", 0).resubmitted("train", 0, "root.ml").withAfter(List.of("load"));
    Workload given = Workload.of(List.of(app("load", 0), app("other", 0), train));

    assertThat(all(Growth.scale(given, factors("growth.root.ml=2"), 0)))
        .extracting(app -> app.id() + app.after())
        .containsExactly("load[]", "load~2[]", "other[]", "train[load]", "train~2[load~2]");
  }

  @Test
  void aPipelineIsCopiedMovedAndLeftOutWhole() {
    List<AppSpec> apps = new ArrayList<>();
    for (AppSpec start : poisson("a", new SplittableRandom(3), HOUR_MS, 400 * HOUR_MS)) {
      long atMs = start.submitMs();
      apps.add(
          app(start.id() + "~end", atMs)
              .withAfter(List.of(start.id()))
              .withDeadline(atMs + HOUR_MS));
      apps.add(start.resubmitted(start.id(), atMs + 5000, "other"));
    }
    apps.sort(Comparator.comparingLong(AppSpec::submitMs));
    Workload given = Workload.of(apps);

    Map.of(0.5, scale(given, 0.5, 1), 1.0, Growth.resample(given, 1), 2.5, scale(given, 2.5, 1))
        .forEach(
            (factor, workload) -> {
              List<AppSpec> grown = all(workload);
              assertThat((double) grown.size()).isCloseTo(factor * apps.size(), within(8.0));
              assertThat(grown).isSortedAccordingTo(Comparator.comparingLong(AppSpec::submitMs));
              Map<String, AppSpec> starts = new HashMap<>();
              grown.stream()
                  .filter(app -> app.after().isEmpty())
                  .forEach(app -> starts.put(app.id(), app));
              for (AppSpec end : grown.stream().filter(app -> !app.after().isEmpty()).toList()) {
                assertThat(starts.remove(end.after().get(0)))
                    .extracting(AppSpec::submitMs)
                    .isEqualTo(end.submitMs() + 5000);
                assertThat(end.deadlineMs()).isEqualTo(end.submitMs() + HOUR_MS);
              }
              assertThat(starts).isEmpty();
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void theCopyOfANightlyPipelineRunsBesideIt(int nights) {
    List<AppSpec> apps = poisson("steady", new SplittableRandom(4), 600_000, 24 * HOUR_MS * nights);
    for (int night = 0; night < nights; night++) {
      for (int hour : List.of(1, 2, 5)) {
        String id = "nightly" + night + "-" + hour;
        apps.add(app(id, (24L * night + hour) * HOUR_MS));
        apps.add(app(id + "-end", (24L * night + hour) * HOUR_MS).withAfter(List.of(id)));
      }
    }

    assertThat(copies(apps, "nightly"))
        .hasSize(6 * nights)
        .allMatch(app -> app.submitMs() % HOUR_MS == 0);
  }

  @Test
  void aBurstOverManyQueuesStaysABurst() {
    var random = new SplittableRandom(3);
    List<AppSpec> apps = poisson("steady", random, 600_000, 24 * HOUR_MS);
    for (int i = 0; i < 30; i++) {
      apps.add(
          app("x", 0).resubmitted("burst" + i, 5 * HOUR_MS + random.nextLong(10_000), "q" + i));
    }

    assertThat(copies(apps, "burst"))
        .hasSize(30)
        .allMatch(app -> Math.abs(app.submitMs() - 5 * HOUR_MS) <= 10_000);
  }

  @Test
  void aNightlyJobGainsAnotherAtItsTime() {
    List<AppSpec> nights =
        IntStream.range(0, 7).mapToObj(i -> app("n" + i, (24 * i + 2) * HOUR_MS)).toList();

    assertThat(copies(nights, "n"))
        .hasSize(7)
        .allMatch(app -> app.submitMs() % (24 * HOUR_MS) == 2 * HOUR_MS);
  }

  private static List<AppSpec> poisson(
      String name, SplittableRandom random, long meanGapMs, long spanMs) {
    List<AppSpec> apps = new ArrayList<>();
    for (double ms = 0; ms < spanMs; ms -= meanGapMs * Math.log(1 - random.nextDouble())) {
      apps.add(app(name + apps.size(), (long) ms));
    }
    return apps;
  }

  private static List<AppSpec> copies(List<AppSpec> apps, String name) {
    List<AppSpec> sorted =
        apps.stream().sorted(Comparator.comparingLong(AppSpec::submitMs)).toList();
    return all(scale(Workload.of(sorted), 2, 0)).stream()
        .filter(app -> app.id().startsWith(name) && app.id().endsWith("~2"))
        .toList();
  }

  private static Workload scale(Workload workload, double factor, long seed) {
    return Growth.scale(workload, factors("growth=" + factor), seed);
  }

  private static GrowthFactors factors(String... options) {
    List<Setting> settings =
        Arrays.stream(options)
            .map(option -> option.split("=", 2))
            .map(sides -> new Setting(sides[0], sides[1], Location.of("--set")))
            .toList();
    return new GrowthFactors(GrowthKey.MORE_JOBS, Settings.of(settings), AppSpec::queue);
  }
}
