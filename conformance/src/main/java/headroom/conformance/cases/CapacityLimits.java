package headroom.conformance.cases;

/** Features of the Capacity Scheduler: limits, orderings and the pace of assignment. */
final class CapacityLimits {
  private CapacityLimits() {}

  static void users(Draft draft) {
    Dice dice = draft.dice;
    draft.users = Draft.USERS;
    draft.capacity.put("maximum-am-resource-percent", 0.2);
    for (DraftQueue queue : draft.leaves()) {
      // A small queue needs room for a task beside a user's masters, or the run only stalls.
      queue.set(
          "user-limit-factor",
          isSmall(draft, queue)
              ? dice.pick(2, 3, draft.noUserLimitFactor())
              : dice.pick("0.5", "1", "1", "1.5", "3", String.valueOf(draft.noUserLimitFactor())));
      int minimumPercent = dice.pick(10, 25, 33, 50, 100);
      queue.set("minimum-user-limit-percent", minimumPercent);
      draft.maybe(0.4, queue.properties, "user-settings." + draft.anyUser() + ".weight", 0.5, 1);
      if (minimumPercent <= 50) {
        draft.maybe(0.3, queue.properties, "user-settings." + draft.anyUser() + ".weight", 1.5, 2);
      }
    }
  }

  static void ordering(Draft draft) {
    draft.site.put("yarn.cluster.max-application-priority", 5);
    draft.forSome(
        draft.leaves(),
        0.4,
        queue -> {
          queue.set("ordering-policy", "fair");
          queue.set("ordering-policy.fair.enable-size-based-weight", draft.dice.chance(0.3));
        });
    draft.forSome(draft.leaves(), 0.3, queue -> queue.set("default-application-priority", 2));
    draft.editSome(0.4, app -> app.put("priority", draft.dice.between(0, 7)));
  }

  static void queuePriorities(Draft draft) {
    draft.root.set("ordering-policy", "priority-utilization");
    draft.root.children.forEach(queue -> queue.set("priority", draft.dice.between(0, 2)));
  }

  static void masterLimits(Draft draft) {
    Dice dice = draft.dice;
    draft.appCount = dice.between(70, 100);
    draft.meanTasks = 22;
    draft.load *= 1.3;
    draft.capacity.put("maximum-am-resource-percent", dice.pick(0.05, 0.1));
    for (DraftQueue queue : draft.leaves()) {
      draft.maybe(0.4, queue.properties, "maximum-am-resource-percent", 0.02, 0.15, 0.3);
      if (dice.chance(0.4)) {
        queue.set("minimum-user-limit-percent", dice.pick(25, 50));
        queue.set("user-limit-factor", dice.pick(1, 2));
      }
    }
    draft.anyLeaf().set("maximum-applications", dice.between(3, 6));
    draft.anyLeaf().set("max-parallel-apps", dice.between(1, 2));
    dice.among(draft.root.children).set("max-parallel-apps", dice.between(2, 4));
    draft.capacity.put("user." + draft.anyUser() + ".max-parallel-apps", dice.between(1, 2));
  }

  static void dominant(Draft draft) {
    draft.capacity.put(
        "resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    CommonFeatures.severalVcores(draft);
  }

  static void gpus(Draft draft) {
    dominant(draft);
    CommonFeatures.gpus(draft);
  }

  static void reservations(Draft draft) {
    CommonFeatures.largeTasks(draft);
    draft.capacity.put("reservations-continue-look-all-nodes", draft.dice.chance(0.7));
    draft.queues().stream()
        .filter(queue -> isSmall(draft, queue))
        .forEach(queue -> queue.properties.remove("maximum-capacity"));
  }

  /** Settings that fewer clusters change: cluster-wide defaults and bounds on one request. */
  static void tuning(Draft draft) {
    draft.maybe(0.2, draft.capacity, "per-node-heartbeat.multiple-assignments-enabled", false);
    draft.maybe(0.4, draft.capacity, "per-node-heartbeat.maximum-container-assignments", 1, 3, -1);
    draft.maybe(0.3, draft.capacity, "maximum-applications", 40, 100);
    draft.maybe(0.2, draft.capacity, "global-queue-max-application", 5, 10);
    draft.maybe(0.3, draft.capacity, "max-parallel-apps", 6, 12);
    draft.maybe(0.3, draft.capacity, "user.max-parallel-apps", 3, 6);
    draft.maybe(0.3, draft.capacity, "user-limit-factor", 2, 3);
    draft.maybe(0.3, draft.capacity, "minimum-user-limit-percent", 20, 50);
    draft.maybe(0.3, draft.site, "yarn.scheduler.minimum-allocation-vcores", 2);
    draft.maybe(0.4, draft.anyLeaf().properties, "maximum-allocation-mb", 3072, 8192);
    draft.maybe(
        0.3, draft.anyInnerParent().properties, "maximum-allocation", "memory-mb=8192,vcores=2");
    draft.forSome(draft.leaves(), 0.3, queue -> queue.properties.remove("user-limit-factor"));
  }

  private static boolean isSmall(Draft draft, DraftQueue queue) {
    return queue.share * (double) draft.memoryMb() < 32 * Draft.GIB;
  }
}
