package headroom.planner.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SiblingSharesTest {
  private static SiblingShares shares(CapacityNotation notation, String... written) {
    return new SiblingShares(
        IntStream.range(0, written.length)
            .mapToObj(i -> new Tunable.Dimension("q" + i, SettingKind.SHARE, "root.q" + i))
            .toList(),
        List.of(written),
        notation);
  }

  @Test
  void percentagesAlwaysAddUpAndLeaveEachQueueSome() {
    String[] written = {"33.3", "33.3", "30.4", "2.5", "0.5"};
    SiblingShares shares = shares(CapacityNotation.PERCENT, written);
    var random = new SplittableRandom(1);
    Map<String, String> change = new TreeMap<>();
    for (int step = 0; step < 2000; step++) {
      switch (random.nextInt(3)) {
        case 0 -> shares.move(change, dimension -> 3 * random.nextGaussian());
        case 1 -> {
          String key = "q" + random.nextInt(written.length);
          shares.restore(change, dimension -> dimension.key().equals(key));
        }
        default -> shares.refinements(change).get(random.nextInt(2)).accept(change);
      }
      List<BigDecimal> values =
          IntStream.range(0, written.length)
              .mapToObj(i -> new BigDecimal(change.getOrDefault("q" + i, written[i])))
              .toList();
      assertThat(values).as("step %d", step).allMatch(value -> value.signum() > 0);
      assertThat(values.stream().reduce(BigDecimal.ZERO, BigDecimal::add))
          .as("step %d", step)
          .isEqualByComparingTo("100");
    }
  }

  @Test
  void aQueueWithoutAShareGetsOne() {
    Map<String, String> change = new TreeMap<>();
    shares(CapacityNotation.PERCENT, "100", "0")
        .move(change, dimension -> dimension.key().equals("q1") ? 2 : 0);

    // An even share of 50 × 1.4² is 98, against 100.
    assertThat(change).isEqualTo(Map.of("q0", "51", "q1", "49"));
  }

  @Test
  void vcoresFollowTheMemory() {
    Map<String, String> change = new TreeMap<>();
    shares(CapacityNotation.AMOUNTS, "[memory=48Gi,vcores=12]", "[memory=49152, vcores=12]")
        .move(change, dimension -> dimension.key().equals("q0") ? 2 : 0);

    assertThat(change)
        .isEqualTo(Map.of("q0", "[memory=65536,vcores=16]", "q1", "[memory=32768,vcores=8]"));
  }
}
