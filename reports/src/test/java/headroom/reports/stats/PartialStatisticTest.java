package headroom.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.AppState;
import headroom.reports.format.Json;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PartialStatisticTest {
  @Test
  void itIsNeverWrongAndKnowsAtTheLatestWithTheLastApplication() {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 2000; round++) {
      Aggregate aggregate = Aggregate.values()[round % Aggregate.values().length];
      double[] waitsMs = random.ints(random.nextInt(1, 200), 0, 50).asDoubleStream().toArray();
      double whole = Json.rounded(aggregate.of(Arrays.stream(waitsMs).sorted().toArray()));
      double bound = whole + random.nextInt(-1, 2);
      var partial = new PartialStatistic(aggregate.prefix() + "wait", bound, waitsMs.length);

      for (double waitMs : waitsMs) {
        assertThat(partial.mustExceedBound() && whole <= bound).isFalse();
        partial.add(
            new AppOutcome("a", "q", "u", AppState.FINISHED, waitMs, 0, 1, 1, "", Double.NaN, 0));
      }

      assertThat(partial.mustExceedBound()).isEqualTo(whole > bound);
    }
  }
}
