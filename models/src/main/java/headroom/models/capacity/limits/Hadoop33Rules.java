package headroom.models.capacity.limits;

import headroom.engine.resources.Resources;

/** The limits of Hadoop 3.3, in which a {@code user-limit-factor} of -1 allows a user nothing. */
public final class Hadoop33Rules implements LimitRules {
  @Override
  public String name() {
    return "hadoop-3.3";
  }

  @Override
  public boolean userMayTakeMaximum(LeafTerms leaf) {
    return false;
  }

  @Override
  public Resources userCap(LeafTerms leaf) {
    return LimitRules.super.userCap(leaf.hasNoFactor() ? leaf.withUserLimitFactor(0) : leaf);
  }

  @Override
  public int maxApplicationsPerUser(LeafTerms leaf, int maxApplications) {
    return leaf.hasNoFactor() ? 0 : LimitRules.super.maxApplicationsPerUser(leaf, maxApplications);
  }
}
