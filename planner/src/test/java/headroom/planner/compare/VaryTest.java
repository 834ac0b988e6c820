package headroom.planner.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VaryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "k=a, b                         | a;b",
        "k=100..300:100                 | 100;200;300",
        "k=0.1..0.3:0.1                 | 0.1;0.2;0.3",
        "k=1..3,10                      | 1;2;3;10",
        "k=32GiB..64GiB:16GiB           | 32GiB;48GiB;64GiB",
        "k=[memory=1,vcores=2],[memory=3] | [memory=1,vcores=2];[memory=3]"
      })
  void valuesAndRangesAreExpanded(String text, String expected) {
    assertThat(String.join(";", Vary.parse(text).values())).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k",
        "=1",
        "k=",
        "k=1,",
        "k=3..1",
        "k=1..3:0",
        "k=1s..2m",
        "k=[a,b",
        "k=1..999999999"
      })
  void mistakesAreInputErrors(String text) {
    assertThatThrownBy(() -> Vary.parse(text)).isInstanceOf(InputException.class);
  }

  @Test
  void theLastAxisChangesFastest() {
    assertThat(Vary.product(List.of(Vary.parse("b=1,2"), Vary.parse("a=x,y"))))
        .hasToString("[{b=1, a=x}, {b=1, a=y}, {b=2, a=x}, {b=2, a=y}]");
  }
}
