package headroom.conformance.cases;

/** Features of the Capacity Scheduler's preemption monitor. */
final class CapacityPreemption {
  private static final String PREFIX = "yarn.resourcemanager.monitor.capacity.preemption.";
  private static final String WITHIN = PREFIX + "intra-queue-preemption.";

  private CapacityPreemption() {}

  static void betweenQueues(Draft draft) {
    Dice dice = draft.dice;
    draft.site.put("yarn.resourcemanager.scheduler.monitor.enable", true);
    draft.site.put(PREFIX + "monitoring_interval", dice.pick(1000, 3000));
    draft.site.put(PREFIX + "max_wait_before_kill", dice.pick(2000, 5000, 15000));
    draft.site.put(PREFIX + "total_preemption_per_round", dice.pick(0.1, 0.3));
    draft.site.put(PREFIX + "natural_termination_factor", dice.pick(0.2, 0.5, 1.0));
    draft.maybe(0.3, draft.anyLeaf().properties, "disable_preemption", true);
  }

  static void withinQueues(Draft draft) {
    draft.site.put(WITHIN + "enabled", true);
  }

  /** The thresholds and the optional ways to choose victims. */
  static void options(Draft draft) {
    draft.maybe(0.4, draft.site, PREFIX + "max_ignored_over_capacity", 0, 0.3);
    draft.maybe(0.3, draft.site, PREFIX + "select_based_on_reserved_containers", true);
    draft.maybe(
        0.3, draft.site, PREFIX + "additional_res_balance_based_on_reserved_containers", true);
    draft.maybe(0.3, draft.site, PREFIX + "conservative-drf", true);
    draft.maybe(0.4, draft.site, WITHIN + "preemption-order-policy", "priority_first");
    draft.maybe(0.4, draft.site, WITHIN + "minimum-threshold", 0.1, 0.9);
    draft.maybe(0.4, draft.site, WITHIN + "max-allowable-limit", 0.1, 0.5);
    draft.maybe(0.3, draft.anyLeaf().properties, "intra-queue-preemption.disable_preemption", true);
    draft.maybe(0.2, draft.anyInnerParent().properties, "disable_preemption", true);
    if (draft.dice.chance(0.3)) {
      String balance = PREFIX + "preemption-to-balance-queue-after-satisfied.";
      draft.site.put(balance + "enabled", true);
      draft.site.put(balance + "max-wait-before-kill", draft.dice.pick(3000, 20000));
    }
    if (draft.dice.chance(0.3)) {
      String underused = "ordering-policy.priority-utilization.underutilized-preemption.";
      CapacityLimits.queuePriorities(draft);
      draft.capacity.put(underused + "enabled", true);
      draft.capacity.put(underused + "reserved-container-delay-ms", draft.dice.pick(1000, 5000));
    }
  }
}
