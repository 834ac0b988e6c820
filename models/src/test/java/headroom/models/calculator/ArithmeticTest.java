package headroom.models.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.resources.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {
  @ParameterizedTest
  @CsvSource({
    "1500, 1024, 1024, 2048",
    "2048, 1024, 2048, 2048",
    "0, 1024, 0, 0",
    "1500, 1000, 1000, 2000",
    "1500, 0, 1500, 1500",
    // Java's division rounds towards 0, and Hadoop's rounding with it.
    "-1500, 1024, -1024, 0",
    "-3000, 1024, -2048, -1024"
  })
  void roundsToAStep(long value, long step, long down, long up) {
    assertThat(Arithmetic.roundDown(value, step)).isEqualTo(down);
    assertThat(Arithmetic.roundUp(value, step)).isEqualTo(up);
  }

  @Test
  void aShortfallStopsAtZeroInMemoryAndVcoresOnly() {
    assertThat(Arithmetic.shortfall(Resources.of(1024, 4, 1), Resources.of(2048, 1, 3)))
        .isEqualTo(Resources.of(0, 3, -2));
  }
}
