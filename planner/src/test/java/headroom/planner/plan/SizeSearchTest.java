package headroom.planner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizeSearchTest {
  private final List<Integer> tried = new ArrayList<>();

  /** Searches a curve that gives each size its multiple of the bound. */
  private SizeSearch search(int first, int likeToday, IntToDoubleFunction curve) {
    tried.clear();
    var search = new SizeSearch(1, first, likeToday, 100_000, SizeSearch.SearchRole.ALONE);
    for (List<Integer> sizes = search.next(); !sizes.isEmpty(); sizes = search.next()) {
      for (int size : sizes) {
        double ratio = curve.applyAsDouble(size);
        search.record(size, ratio <= 1, ratio);
      }
      tried.addAll(sizes);
    }
    return search;
  }

  @Test
  void findsAStepFromAnyStartInFewRuns() {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 600; round++) {
      int threshold = 1 + random.nextInt(5000);
      double before = new double[] {1.001, 3, 1e6, Double.POSITIVE_INFINITY, Double.NaN}[round % 5];
      double after = new double[] {0, 0.5, 0.999, 1}[round % 4];
      int first = random.nextInt(5000);

      assertThat(search(first, first, size -> size >= threshold ? after : before).answer())
          .hasValue(threshold);
      assertThat(tried).doesNotHaveDuplicates().hasSizeLessThan(36);
    }
  }

  @Test
  void aSmoothCurveCostsLittleMoreThanTheElevenNeighbours() {
    var random = new SplittableRandom(2);
    for (int round = 0; round < 300; round++) {
      int threshold = random.nextInt(50, 5000);
      double exponent = random.nextDouble(1, 8);
      int first = (int) (threshold * random.nextDouble(0.6, 1.9));

      assertThat(
              search(first, first, size -> Math.pow((threshold - 0.5) / size, exponent)).answer())
          .hasValue(threshold);
      assertThat(tried).hasSizeLessThanOrEqualTo(14);
    }
  }

  @Test
  void theNeighboursOfTheAnswerAreTriedHoweverNoisyTheCurve() {
    for (int seed = 0; seed < 200; seed++) {
      double[] noise = new SplittableRandom(seed).doubles(2000, 0.9, 1.1).toArray();
      IntToDoubleFunction curve = size -> Math.pow(300.0 / size, 4) * noise[size];

      int answer = search(100 + seed * 3, 0, curve).answer().orElseThrow();

      assertThat(tried).containsAll(IntStream.rangeClosed(answer - 8, answer + 2).boxed().toList());
      assertThat(tried.stream().filter(size -> curve.applyAsDouble(size) <= 1).sorted())
          .startsWith(answer);
    }
  }

  @Test
  void looksBelowASizeThatMissesByChance() {
    assertThat(search(200, 200, size -> size >= 101 || size == 96 || size == 91 ? 0 : 2).answer())
        .hasValue(91);
  }

  @Test
  void growingDoesNotPassOverTodaysSize() {
    assertThat(search(100, 300, size -> size == 300 ? 0 : Double.NaN).answer()).hasValue(300);
  }

  @Test
  void givesUpAtTheLargestSize() {
    assertThat(search(100, 100, size -> Double.POSITIVE_INFINITY).answer()).isEmpty();
    assertThat(tried).containsExactly(100, 200, 400, 800, 3200, 12_800, 51_200, 100_000);
  }
}
