package headroom.planner.advise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangeLabelsTest {
  @Test
  void changesThatBeginAlikeAreNamedByWhatDiffers() {
    assertThat(
            ChangeLabels.of(
                List.of(
                    change(Map.of("a", "1")),
                    change(Map.of("a", "1", "b", "2")),
                    change(Map.of("a", "1", "b", "3")))))
        .containsExactly("a=1", "b=2 and 1 more", "b=3 and 1 more");
  }

  @Test
  void asManySettingsAreNamedAsItTakes() {
    assertThat(
            ChangeLabels.of(
                List.of(
                    change(Map.of("a", "1", "b", "1", "z", "0")),
                    change(Map.of("a", "1", "b", "2", "z", "0")),
                    change(Map.of("a", "2", "b", "1", "z", "0")),
                    change(Map.of("a", "2", "b", "2", "z", "0")))))
        .doesNotHaveDuplicates()
        .contains("a=1, b=2 and 1 more");
  }

  private static ProposedChange change(Map<String, String> values) {
    return ProposedChange.of(values, "a limit");
  }
}
