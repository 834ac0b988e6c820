package headroom.models.capacity.limits;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.DefaultCalculator;
import headroom.models.calculator.DominantCalculator;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MemoryUserLimitTest {
  private record Use(Resources used, float usedShare, Resources usedByActiveUsers)
      implements LeafUse {}

  private final Calculator calculator = new DefaultCalculator();
  private final LimitRules rules = new Hadoop35Rules();

  @Test
  void givesWhatTheGeneralFormulasGive() {
    var random = new SplittableRandom(1);
    for (int draw = 0; draw < 20_000; draw++) {
      LeafTerms terms = terms(random);
      Resources total = terms.partitionTotal();
      Resources used = Resources.of(random.nextLong(total.memoryMb() + 1), 7);
      var use =
          new Use(
              used,
              calculator.ratio(used, total),
              Resources.of(random.nextLong(used.memoryMb() + 1), 3));
      float weights = random.nextInt(40) / 4f;
      Resources cap = rules.userCap(terms);
      assertThat(MemoryUserLimit.limitMb(terms, use, weights, cap.memoryMb()))
          .as("draw %d", draw)
          .isEqualTo(general(terms, use, weights, cap).memoryMb());
    }
  }

  @Test
  void standsForNoOtherRulesOrCalculator() {
    assertThat(MemoryUserLimit.standsFor(rules, calculator)).isTrue();
    assertThat(MemoryUserLimit.standsFor(new Hadoop27Rules(), calculator)).isFalse();
    assertThat(MemoryUserLimit.standsFor(rules, new DominantCalculator())).isFalse();
  }

  private Resources general(LeafTerms terms, LeafUse use, float weights, Resources cap) {
    Resources capacity = rules.currentCapacity(terms, use);
    Resources share =
        rules.userShare(terms, capacity, rules.sharedAmount(terms, use, capacity), weights);
    return calculator.roundUp(
        calculator.min(terms.partitionTotal(), share, cap), terms.minimumAllocation());
  }

  private LeafTerms terms(SplittableRandom random) {
    Resources total = Resources.of(random.nextLong(1L << random.nextInt(1, 32)), 100);
    Resources maximum = Arithmetic.scale(total, random.nextDouble());
    return new LeafTerms(
        calculator,
        total,
        total,
        Resources.of(random.nextBoolean() ? 1024 : random.nextInt(1, 3000), 1),
        Arithmetic.scale(maximum, random.nextInt(5) / 4.0),
        maximum,
        random.nextInt(1, 1001) / 10f,
        random.nextInt(4) == 0 ? -1 : random.nextInt(1, 100) / 10f,
        0.1f);
  }
}
