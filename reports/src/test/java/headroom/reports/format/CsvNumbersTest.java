package headroom.reports.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CsvNumbersTest {
  private final CsvBuffer buffer = new CsvBuffer();

  @Test
  void numbersOfEveryLengthReadAsJavaPrintsThem() {
    for (long power = 1; power <= Long.MAX_VALUE / 10; power *= 10) {
      assertPrinted(power - 1);
      assertPrinted(power);
    }
    assertPrinted(Long.MAX_VALUE);
    assertPrinted(Long.MIN_VALUE);
    var random = new SplittableRandom(1);
    for (int i = 0; i < 5000; i++) {
      assertPrinted(random.nextLong() >> random.nextInt(Long.SIZE));
    }
  }

  @Test
  void thousandthsHaveNoTrailingZeros() {
    for (long value = -2100; value <= 2100; value++) {
      assertThat(new String(buffer.thousandths(value).take(), UTF_8))
          .isEqualTo(BigDecimal.valueOf(value, 3).stripTrailingZeros().toPlainString() + ",");
    }
  }

  private void assertPrinted(long value) {
    assertThat(new String(buffer.number(value).take(), UTF_8)).isEqualTo(value + ",");
  }
}
