package headroom.planner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.planner.Specs;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import headroom.reports.format.ResultRow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeedSearchTest {
  private static final Target TARGET = Target.parse("max_slowdown<=1.3");

  @TempDir Path folder;

  private int runs;

  @ParameterizedTest
  @CsvSource({"9, 0, 9", "9, 100, 9", "19, 0, 18", "3, 0, 3"})
  void itFindsWhatRunningEverySeedAtEverySizeFinds(int seeds, int firstSeed, int mustMeet)
      throws IOException {
    RunSpec spec = day().with(Map.of("seed", "" + firstSeed), "test");

    Plan plan = plan(spec, TARGET, 1.5, OptionalInt.of(seeds));

    int answer = plan.answers().get(0).answer().orElseThrow();
    NodeRange range = plan.seeds().get(0).nodes();
    int low = range.low().orElseThrow();
    int high = range.high().orElseThrow();
    IntUnaryOperator met =
        nodes ->
            (int)
                IntStream.range(firstSeed, firstSeed + seeds)
                    .filter(seed -> meets(spec, seed, nodes))
                    .count();
    assertThat(met.applyAsInt(answer)).isGreaterThanOrEqualTo(mustMeet);
    assertThat(met.applyAsInt(answer - 1)).isLessThan(mustMeet);
    assertThat(met.applyAsInt(low)).isPositive();
    assertThat(met.applyAsInt(low - 1)).isZero();
    assertThat(met.applyAsInt(high)).isEqualTo(seeds);
    assertThat(low).isLessThan(high);
    assertThat(plan.findings().get(0))
        .contains("Over %d seeds it takes %d to %d nodes".formatted(seeds, low, high));
    assertThat(runs).isLessThan(12 + 3 * seeds);
  }

  @Test
  void nineSeedsAreTheDefaultOnlyWhereChanceEnters() throws IOException {
    RunSpec larger = day().with(Map.of("job-growth", "2"), "test");
    Plan certain = plan(larger, TARGET, 1, OptionalInt.empty());
    Plan byChance =
        plan(day().with(Map.of("growth.default", "1.5"), "test"), TARGET, 1, OptionalInt.empty());

    assertThat(certain.seeds()).isEmpty();
    assertThat(certain.findings().get(0)).startsWith("With job-growth=2, it takes");
    assertThat(byChance.findings().get(0))
        .startsWith("With growth.default=1.5, it takes")
        .endsWith("it should hold in nine of ten.");
    PlanFiles.write(byChance, folder, new Warnings());
    Set<String> seeds = new TreeSet<>();
    ResultRow.forEach(folder.resolve("seeds.csv"), row -> seeds.add(row.text("seed")));
    assertThat(String.join("", seeds)).isEqualTo("012345678");
  }

  @Test
  void oneSeedWithoutAnAnswerEndsTheSearch() throws IOException {
    Plan plan = plan(day(), Target.parse("max_runtime<=1s"), 1.5, OptionalInt.empty());

    assertThat(plan.isMet()).isFalse();
    assertThat(plan.seeds().get(0).curves())
        .filteredOn(curve -> !curve.sizes().isEmpty())
        .hasSize(1);
    PlanFiles.write(plan, folder, new Warnings());
  }

  @Test
  void tunedSettingsHoldWithEverySeed() throws IOException {
    RunSpec limited = day().with(Map.of(Specs.USER_LIMIT, "0.5"), "test");

    Plan plan =
        plan(limited, TARGET, 1.5, OptionalInt.of(4)).withTuning(OptionalInt.of(12), Specs.sweep());

    TunedSize tuned = plan.firstTuned().orElseThrow();
    int nodes = tuned.nodes().orElseThrow();
    assertThat(nodes).isLessThan(plan.answers().get(0).answer().orElseThrow());
    assertThat(IntStream.range(0, 4))
        .allMatch(seed -> meets(limited.with(tuned.values(), "test"), seed, nodes));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "9, 9", "10, 10", "19, 18", "99, 90"})
  void aFurtherSeedMustBeServedInNineOfTen(int seeds, int mustMeet) {
    assertThat(SeedRange.mustMeet(seeds)).isEqualTo(mustMeet);
  }

  private RunSpec day() throws IOException {
    var random = new SplittableRandom(1);
    AppSpec[] apps =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    Specs.app("a", 4 + random.nextInt(20), Duration.ofMinutes(5))
                        .resubmitted("a" + i, random.nextLong(3_600_000), "default"))
            .toArray(AppSpec[]::new);
    return Specs.of(folder, apps).with(Map.of(Specs.USER_LIMIT, "1", "sample", "1h"), "test");
  }

  private Plan plan(RunSpec spec, Target target, double growth, OptionalInt seeds) {
    Progress progress =
        new Progress() {
          @Override
          public void swept(int done, int known) {
            runs = done;
          }
        };
    return Plan.search(
        new PlanRequest(spec, "worker", List.of(target), List.of(growth), 0, List.of(), 100, seeds),
        new Sweep(new LocalEngine(), progress));
  }

  private static boolean meets(RunSpec spec, int seed, int nodes) {
    Map<String, String> keys =
        Map.of("growth", "1.5", "seed", "" + seed, "nodes.worker.count", "" + nodes);
    return TARGET.value(Runner.summary(spec.with(keys, "test"))) <= TARGET.bound();
  }
}
