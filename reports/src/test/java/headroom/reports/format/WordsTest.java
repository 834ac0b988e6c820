package headroom.reports.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource({"0, 0%", "0.004, 0.4%", "0.625, 62%", "0.996, 99.6%", "1, 100%", "28.5, '2,850%'"})
  void aPercentageNearAnEndKeepsADecimal(double fraction, String words) {
    assertThat(Words.percent(fraction)).isEqualTo(words);
  }

  @ParameterizedTest
  @CsvSource({"0.04, +4%", "-0.5, −50%", "-0.0001, 0%", "0, 0%"})
  void aChangeTooSmallToShowHasNoSign(double fraction, String words) {
    assertThat(Words.signedPercent(fraction)).isEqualTo(words);
  }

  @ParameterizedTest
  @CsvSource({"0, 0 MiB", "1023, '1,023 MiB'", "1536, 1.5 GiB", "2097152, 2 TiB"})
  void memoryTakesTheLargestUnitThatItFills(double mb, String words) {
    assertThat(Words.memory(mb)).isEqualTo(words);
  }

  @Test
  void aLongListingCountsTheRest() {
    assertThat(Words.listing(List.of("a", "b", "c"), 3)).isEqualTo("a, b and c");
    assertThat(Words.listing(List.of("a", "b", "c", "d"), 2)).isEqualTo("a, b and 2 more");
  }

  @Test
  void aLongNameKeepsBothEndsAndNothingThatXmlForbids() {
    assertThat(Words.printable("root.analytics.adhoc", 11)).isEqualTo("root.…adhoc");
    assertThat(Words.printable("a\0b\uD800", 10)).isEqualTo("a\uFFFDb\uFFFD");
  }
}
