package headroom.planner.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class QueueTranslationTest {
  @Test
  void percentagesAddUpTo100AndNoneIs0() {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 300; round++) {
      double[] parts =
          random
              .doubles(random.nextInt(1, round < 290 ? 12 : 20_000))
              .map(any -> any < 0.3 ? 0 : Math.pow(any, 20))
              .toArray();

      BigDecimal[] percents = QueueTranslation.percents(parts);

      assertThat(Arrays.stream(percents).reduce(BigDecimal::add).orElseThrow())
          .isEqualByComparingTo("100");
      assertThat(percents).allMatch(percent -> percent.signum() > 0);
    }
  }
}
