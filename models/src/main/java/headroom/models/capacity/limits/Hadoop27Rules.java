package headroom.models.capacity.limits;

import headroom.engine.resources.Resources;

/**
 * The limits of Hadoop 2.7: the active users share the queue's current capacity, and a user's
 * limits on masters and applications are not capped by the queue's.
 */
public final class Hadoop27Rules implements LimitRules {
  @Override
  public String name() {
    return "hadoop-2.7";
  }

  @Override
  public Resources currentCapacity(LeafTerms leaf, LeafUse use) {
    Resources capacity = leaf.calculator().roundUp(leaf.capacity(), leaf.minimumAllocation());
    return leaf.calculator().compare(leaf.clusterTotal(), use.used(), capacity) < 0
        ? capacity
        : use.used().plus(leaf.minimumAllocation());
  }

  @Override
  public Resources sharedAmount(LeafTerms leaf, LeafUse use, Resources currentCapacity) {
    return currentCapacity;
  }

  @Override
  public Resources userAmLimit(LeafTerms leaf, Resources amLimit, int activeUsers, float weight) {
    return LimitRules.super.userAmLimit(leaf, leaf.clusterTotal(), activeUsers, weight);
  }

  @Override
  public int maxApplicationsPerUser(LeafTerms leaf, int maxApplications) {
    return LimitRules.userApplications(leaf, maxApplications);
  }
}
