package headroom.engine.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({"1024,1024", "8GiB,8192", "8 GB,8192", "8g,8192", "0.7GiB,716", "1TiB,1048576"})
  void memoryIsInPowersOfTwoAndRoundsDown(String text, long mb) {
    assertThat(Units.parseMb(setting(text))).isEqualTo(mb);
  }

  @ParameterizedTest
  @CsvSource({"0,0", "250ms,250", "1.5h,5400000", "2 Days,172800000"})
  void timesHaveAUnit(String text, long ms) {
    assertThat(Units.parseMs(setting(text))).isEqualTo(ms);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10", "1,5h", "-1s", "999999999999999999d"})
  void aTimeThatIsUnclearOrTooLargeIsRefused(String text) {
    assertThatThrownBy(() -> Units.parseMs(setting(text)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0",
        "100|100",
        "-100|-100",
        "1000|1,000",
        "-1234.5|-1,234.5",
        "0.0004|0",
        "0.6666|0.667",
        "999.9996|1,000",
        "1e12|1,000,000,000,000"
      })
  void numbersHaveSeparatorsAndAtMostThreeDecimals(double number, String text) {
    assertThat(Units.formatNumber(number)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "999,999 ms",
    "1500,1.5 s",
    "59990,1 min",
    "250000,4 min 10 s",
    "3599900,1 h",
    "180000000,2 d 2 h"
  })
  void timesAreShownInTheirTwoLargestUnits(long ms, String text) {
    assertThat(Units.formatMs(ms)).isEqualTo(text);
  }

  private static Setting setting(String text) {
    return new Setting("key", text, Location.of("test"));
  }
}
