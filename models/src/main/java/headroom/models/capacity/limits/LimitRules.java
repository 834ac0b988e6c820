package headroom.models.capacity.limits;

import headroom.engine.api.Api;
import headroom.engine.api.Named;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;

/**
 * The formulas behind a leaf queue's limits. The defaults are those of Hadoop 3.5, so a plug-in
 * overrides only what it changes. Every method must be a pure function.
 */
@Api
public interface LimitRules extends Named {
  /** Returns the queue's capacity or, once it uses more, its use plus one minimum allocation. */
  default Resources currentCapacity(LeafTerms leaf, LeafUse use) {
    Calculator calculator = leaf.calculator();
    Resources consumed =
        calculator.multiplyUp(leaf.partitionTotal(), use.usedShare(), leaf.minimumAllocation());
    Resources capacity = leaf.capacity();
    return calculator.compare(leaf.partitionTotal(), consumed, capacity) < 0
        ? capacity
        : consumed.plus(leaf.minimumAllocation());
  }

  /** Returns the amount that is divided among the active users. */
  default Resources sharedAmount(LeafTerms leaf, LeafUse use, Resources currentCapacity) {
    return use.usedByActiveUsers().plus(leaf.minimumAllocation());
  }

  /** Returns an equal part of the shared amount, or the guaranteed percentage if that is more. */
  default Resources userShare(
      LeafTerms leaf, Resources currentCapacity, Resources shared, float userWeights) {
    Calculator calculator = leaf.calculator();
    return calculator.max(
        leaf.partitionTotal(),
        calculator.divideAndCeil(shared, userWeights),
        calculator.divideAndCeil(Arithmetic.scale(currentCapacity, leaf.userLimitPercent()), 100));
  }

  /** Returns whether a user's cap is the queue's maximum, and not a multiple of its capacity. */
  default boolean userMayTakeMaximum(LeafTerms leaf) {
    return leaf.hasNoFactor() || leaf.guarantee().isZero();
  }

  /** Returns the most that {@code user-limit-factor} allows a user. */
  default Resources userCap(LeafTerms leaf) {
    return userMayTakeMaximum(leaf)
        ? leaf.calculator().roundDown(leaf.maximum(), leaf.minimumAllocation())
        : Arithmetic.scale(leaf.capacity(), leaf.userLimitFactor());
  }

  /** Returns what the queue's masters may hold, given how far the queue can grow at present. */
  default Resources amLimit(LeafTerms leaf, Resources currentLimit) {
    Calculator calculator = leaf.calculator();
    Resources usable =
        calculator.fitsIn(leaf.guarantee(), currentLimit) ? currentLimit : leaf.guarantee();
    return calculator.multiplyUp(usable, leaf.amShare(), leaf.minimumAllocation());
  }

  /** Returns what one user's masters may hold. */
  default Resources userAmLimit(LeafTerms leaf, Resources amLimit, int activeUsers, float weight) {
    float part = Math.min(userPart(leaf, activeUsers) * weight, 1.0f);
    float share =
        leaf.hasNoFactor() ? leaf.amShare() : leaf.amShare() * part * leaf.userLimitFactor();
    Calculator calculator = leaf.calculator();
    return calculator.min(
        leaf.clusterTotal(),
        calculator.multiplyUp(leaf.guarantee(), share, leaf.minimumAllocation()),
        amLimit);
  }

  /** Returns how many live applications one user may have in a queue that admits that many. */
  default int maxApplicationsPerUser(LeafTerms leaf, int maxApplications) {
    return Math.min(maxApplications, userApplications(leaf, maxApplications));
  }

  /** Returns the fraction of the queue that each of that many users can count on. */
  static float userPart(LeafTerms leaf, int activeUsers) {
    return Math.max(leaf.userLimitPercent() / 100.0f, 1.0f / Math.max(activeUsers, 1));
  }

  /** Scales a queue's application limit by its user limit settings. */
  static int userApplications(LeafTerms leaf, int maxApplications) {
    return leaf.hasNoFactor()
        ? maxApplications
        : (int) (maxApplications * (leaf.userLimitPercent() / 100.0f) * leaf.userLimitFactor());
  }
}
