package headroom.models.capacity.limits;

import headroom.engine.api.Api;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;

/**
 * What a leaf queue is entitled to in one partition, for the cluster as it is now.
 *
 * @param partitionTotal what amounts are compared as shares of
 * @param userLimitFactor -1 if a user may take all that the queue may
 * @param amShare {@code maximum-am-resource-percent}, which is a fraction
 */
@Api
public record LeafTerms(
    Calculator calculator,
    Resources clusterTotal,
    Resources partitionTotal,
    Resources minimumAllocation,
    Resources guarantee,
    Resources maximum,
    float userLimitPercent,
    float userLimitFactor,
    float amShare) {
  /** Returns the guarantee, or one minimum allocation if that is more. */
  public Resources capacity() {
    return calculator.max(partitionTotal, guarantee, minimumAllocation);
  }

  /** Returns whether {@code user-limit-factor} is switched off. */
  public boolean hasNoFactor() {
    return userLimitFactor == -1;
  }

  /** Returns the same terms with another AM share. */
  public LeafTerms withAmShare(float share) {
    return new LeafTerms(
        calculator,
        clusterTotal,
        partitionTotal,
        minimumAllocation,
        guarantee,
        maximum,
        userLimitPercent,
        userLimitFactor,
        share);
  }

  /** Returns the same terms with another user limit factor. */
  public LeafTerms withUserLimitFactor(float factor) {
    return new LeafTerms(
        calculator,
        clusterTotal,
        partitionTotal,
        minimumAllocation,
        guarantee,
        maximum,
        userLimitPercent,
        factor,
        amShare);
  }
}
