package headroom.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuntimeChangeTest {
  /** Seconds before and after in the exact runs, and then under one shift. */
  @ParameterizedTest
  @CsvSource({
    "100, 80, 105, 90, GAINS",
    "80, 100, 90, 105, LOSES",
    // It falls both times, but by less than timing alone moves either side.
    "100, 80, 125, 90, TOO_CLOSE",
    "100, 80, 100, 50, TOO_CLOSE",
    // It is larger than the spread of 15, but the shift turns it round.
    "100, 80, 85, 90, TOO_CLOSE",
    "100, 100, 100, 50, SAME"
  })
  void aChangeCountsIfItExceedsTheSpreadAndKeepsItsSign(
      int beforeS,
      int afterS,
      int shiftedBeforeS,
      int shiftedAfterS,
      GroupDifference.Direction expected) {
    var shift = new RuntimeChange(1000.0 * shiftedBeforeS, 1000.0 * shiftedAfterS);

    assertThat(new RuntimeChange(1000.0 * beforeS, 1000.0 * afterS, List.of(shift)).direction())
        .isEqualTo(expected);
  }

  @Test
  void aSpreadThatOnlyWidensAClearGapDecidesNothing() {
    List<RuntimeChange> shifts =
        List.of(
            new RuntimeChange(67e3, 118e3),
            new RuntimeChange(69e3, 93e3),
            new RuntimeChange(70e3, 97e3),
            new RuntimeChange(68e3, 94e3));

    assertThat(new RuntimeChange(71e3, 95e3, shifts).direction())
        .isEqualTo(GroupDifference.Direction.LOSES);
    assertThat(new RuntimeChange(71e3, 74e3, shifts).direction())
        .isEqualTo(GroupDifference.Direction.TOO_CLOSE);
  }
}
