package headroom.planner.advise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposedChangeTest {
  @ParameterizedTest
  @CsvSource({
    "yarn.scheduler.capacity.root.a.maximum-am-resource-percent, 0.5, false",
    "yarn.scheduler.capacity.root.a.maximum-am-resource-percent, 0.94, true",
    "allocations.root.a.maxAMShare, -1, true",
    "yarn.scheduler.capacity.root.a.user-limit-factor, -1, false"
  })
  void roomForManyMastersComesWithACaution(String key, String value, boolean cautions) {
    assertThat(ProposedChange.of(Map.of(key, value), "a limit").cautions().size() == 1)
        .isEqualTo(cautions);
  }
}
