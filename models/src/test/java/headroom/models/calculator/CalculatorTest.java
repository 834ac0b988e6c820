package headroom.models.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.resources.Resources;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of Hadoop's own tests of its calculators. */
class CalculatorTest {
  private final Calculator memoryOnly = new DefaultCalculator();
  private final Calculator dominant = new DominantCalculator();

  @ParameterizedTest
  @CsvSource({
    "8192, -1024, 1024",
    "8192, 0, 1024",
    "8192, 2048, 2048",
    "8192, 1034, 2048",
    "8192, 8192, 8192",
    "8192, 8182, 8192",
    "8192, 8292, 8192",
    "8182, 8092, 8182"
  })
  void theDefaultCalculatorRoundsMemory(long maximumMb, long askedMb, long grantedMb) {
    Resources minimum = Resources.of(1024, 0);
    Resources granted =
        memoryOnly.normalize(
            Resources.of(askedMb, 0), minimum, Resources.of(maximumMb, 0), minimum);
    assertThat(granted.memoryMb()).isEqualTo(grantedMb);
  }

  @ParameterizedTest
  @CsvSource({"-1024 -1, 1024 1", "0 0, 1024 1", "1536 0, 2048 1"})
  void theDominantCalculatorRoundsEachType(String asked, String granted) {
    Resources minimum = Resources.of(1024, 1);
    assertThat(dominant.normalize(amounts(asked), minimum, Resources.of(10_240, 10), minimum))
        .isEqualTo(amounts(granted));
  }

  @ParameterizedTest
  @CsvSource({
    "4 4 0, 2 1 1, 1 1 2, 1", "4 4 0, 2 2 1, 1 2 2, 1", "4 4 0, 2 2 1, 2 2 2, 0",
        "4 4 0, 0 2 1, 0 2 2, 0", "4 4 0, 0 1 2, 1 1 2, -1", "4 4 0, 1 1 2, 2 1 2, -1",
    "0 0 0, 2 1 1, 1 1 1, 1", "0 0 0, 2 2 2, 1 1 1, 1", "0 0 0, 2 1 1, 1 2 1, 0",
        "0 0 0, 1 1 1, 1 1 1, 0", "0 0 0, 1 1 1, 1 1 2, -1", "0 0 0, 1 1 1, 1 2 1, -1"
  })
  void aTypeThatTheClusterLacksDecidesNothing(String cluster, String left, String right, int sign) {
    assertThat(Integer.signum(dominant.compare(amounts(cluster), amounts(left), amounts(right))))
        .isEqualTo(sign);
  }

  @Test
  void onlyTheDominantCalculatorSeesAZeroBeyondMemory() {
    assertThat(dominant.allPositive(Resources.of(1024, 1, 0))).isFalse();
    assertThat(dominant.allPositive(Resources.of(1024, 1, 1))).isTrue();
    assertThat(memoryOnly.allPositive(Resources.of(1024, 0, 0))).isTrue();
    assertThat(memoryOnly.allPositive(Resources.of(0, 1, 1))).isFalse();
  }

  @Test
  void theDefaultCalculatorGrantsOneVcoreAndNoGpu() {
    assertThat(memoryOnly.roundUp(Resources.of(1500, 8, 2), Resources.of(1024, 1, 0)))
        .isEqualTo(Resources.of(2048, 1, 0));
  }

  private static Resources amounts(String text) {
    long[] values = Arrays.stream(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    return Resources.generate(values.length, type -> values[type]);
  }
}
