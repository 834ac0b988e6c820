package headroom.planner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class SizeSearchTest {
  private static SizeSearch search(int first, IntPredicate meets, List<Integer> tried) {
    var search = new SizeSearch(1, first, 100_000);
    for (List<Integer> sizes = search.next(); !sizes.isEmpty(); sizes = search.next()) {
      sizes.forEach(size -> search.record(size, meets.test(size)));
      tried.addAll(sizes);
    }
    return search;
  }

  @Test
  void findsTheThresholdFromAnyStartInFewRuns() {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 300; round++) {
      int threshold = 1 + random.nextInt(5000);
      List<Integer> tried = new ArrayList<>();
      assertThat(search(random.nextInt(5000), size -> size >= threshold, tried).answer())
          .hasValue(threshold);
      assertThat(tried).doesNotHaveDuplicates().hasSizeLessThan(32);
    }
  }

  @Test
  void looksBelowASizeThatMissesByChance() {
    assertThat(
            search(200, size -> size >= 101 || size == 96 || size == 91, new ArrayList<>())
                .answer())
        .hasValue(91);
  }

  @Test
  void givesUpAtTheLargestSize() {
    List<Integer> tried = new ArrayList<>();
    assertThat(search(100, size -> false, tried).answer()).isEmpty();
    assertThat(tried).containsExactly(100, 200, 400, 1600, 6400, 25_600, 100_000);
  }
}
