package headroom.models.capacity.limits;

import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.DefaultCalculator;

/**
 * The user limit of {@link Hadoop35Rules} under the default calculator, in plain numbers. Nearly
 * every allocation needs it, and the general formulas would make most of a run's garbage.
 */
public final class MemoryUserLimit {
  private static final long HUNDRED = 100;

  private MemoryUserLimit() {}

  /** Returns whether it gives what those rules give. */
  public static boolean standsFor(LimitRules rules, Calculator calculator) {
    return rules instanceof Hadoop35Rules && calculator instanceof DefaultCalculator;
  }

  /** Returns the limit of an active user of weight 1. */
  public static long limitMb(LeafTerms leaf, LeafUse use, float activeWeights, long capMb) {
    long stepMb = leaf.minimumAllocation().memoryMb();
    long capacityMb = Math.max(leaf.guarantee().memoryMb(), stepMb);
    long consumedMb =
        DefaultCalculator.multiplyUpMb(leaf.partitionTotal().memoryMb(), use.usedShare(), stepMb);
    long currentMb = consumedMb < capacityMb ? capacityMb : consumedMb + stepMb;
    long equalPartMb =
        Arithmetic.ceilDiv(use.usedByActiveUsers().memoryMb() + stepMb, activeWeights);
    long promisedMb =
        Arithmetic.ceilDiv((long) (currentMb * (double) leaf.userLimitPercent()), HUNDRED);
    return Arithmetic.roundUp(Math.min(Math.max(equalPartMb, promisedMb), capMb), stepMb);
  }
}
