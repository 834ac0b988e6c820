package headroom.conformance.cases;

import java.util.ArrayList;
import java.util.List;

/** Features of the Fair Scheduler. */
final class FairFeatures {
  private static final String PREFIX = "yarn.scheduler.fair.";

  private FairFeatures() {}

  static void basic(Draft draft) {
    Dice dice = draft.dice;
    draft.site.put(PREFIX + "assignmultiple", dice.chance(0.6));
    if (dice.chance(0.4)) {
      draft.site.put(PREFIX + "dynamic.max.assign", false);
      draft.site.put(PREFIX + "max.assign", dice.pick(2, 4));
    }
    for (DraftQueue queue : draft.queues()) {
      queue.elements.put("weight", dice.pick(1.0, 1.0, 2.0, 3.0, 0.5));
      draft.maybe(
          0.4,
          queue.elements,
          "minResources",
          resources(draft, queue.share * dice.uniform(0.2, 0.45)));
      draft.maybe(0.4, queue.elements, "maxResources", resources(draft, dice.uniform(0.45, 0.7)));
      draft.maybe(0.3, queue.elements, "maxRunningApps", 2, 3, 4);
      if (queue.isLeaf()) {
        queue.elements.put("maxAMShare", dice.pick(0.2, 0.3, 0.5, 0.5));
        draft.maybe(0.25, queue.elements, "schedulingPolicy", "fifo");
      }
    }
    draft.fairTail.add(
        "<user name=\"" + draft.anyUser() + "\"><maxRunningApps>2</maxRunningApps></user>");
  }

  static void drf(Draft draft) {
    CommonFeatures.severalVcores(draft);
    addDefault(draft, 1, "defaultQueueSchedulingPolicy", "drf");
  }

  static void preemption(Draft draft) {
    draft.site.put(PREFIX + "preemption", true);
    draft.site.put(PREFIX + "waitTimeBeforeKill", draft.dice.pick(2000, 5000, 15000));
    addDefault(draft, 1, "defaultMinSharePreemptionTimeout", 2, 10);
    addDefault(draft, 1, "defaultFairSharePreemptionTimeout", 5, 15);
    addDefault(draft, 1, "defaultFairSharePreemptionThreshold", 0.5, 0.8);
  }

  static void preemptionOptions(Draft draft) {
    draft.maybe(0.5, draft.site, PREFIX + "preemption.cluster-utilization-threshold", 0.3, 0.9);
    draft.maybe(0.4, draft.site, PREFIX + "waitTimeBeforeNextStarvationCheck", 1000, 20000);
    for (DraftQueue queue : draft.queues()) {
      draft.maybe(0.15, queue.elements, "allowPreemptionFrom", false);
      draft.maybe(0.2, queue.elements, "minSharePreemptionTimeout", 1, 30);
      draft.maybe(0.2, queue.elements, "fairSharePreemptionTimeout", 1, 30);
      draft.maybe(0.2, queue.elements, "fairSharePreemptionThreshold", 0.3, 1);
    }
  }

  /** Settings that fewer clusters change. */
  static void tuning(Draft draft) {
    draft.maybe(0.3, draft.site, PREFIX + "sizebasedweight", true);
    draft.maybe(0.3, draft.site, PREFIX + "update-interval-ms", 300, 2000);
    draft.maybe(0.3, draft.site, "yarn.scheduler.increment-allocation-mb", 256, 512);
    draft.maybe(0.3, draft.site, PREFIX + "reservable-nodes", 0.2, 0.5);
    draft.maybe(0.3, draft.site, "yarn.scheduler.reservation-threshold.increment-multiple", 1, 4);
    draft.maybe(0.2, draft.site, PREFIX + "user-as-default-queue", false);
    draft.maybe(0.2, draft.site, PREFIX + "allow-undeclared-pools", false);
    addDefault(draft, 0.3, "queueMaxAppsDefault", 6, 12);
    addDefault(draft, 0.3, "userMaxAppsDefault", 3, 6);
    addDefault(draft, 0.3, "queueMaxAMShareDefault", 0.3, -1);
    addDefault(draft, 0.2, "queueMaxResourcesDefault", resources(draft, 0.8));
    draft.maybe(
        0.4,
        draft.anyLeaf().elements,
        "maxResources",
        "60%",
        "50% memory, 70% cpu",
        "memory-mb=60%, vcores=60%");
    draft.maybe(0.3, draft.anyLeaf().elements, "maxAMShare", -1);
    draft.maybe(
        0.3,
        draft.anyLeaf().elements,
        "maxContainerAllocation",
        "3072 mb, 2 vcores",
        "8192 mb, 4 vcores");
    draft.maybe(0.4, draft.anyInnerParent().elements, "maxChildResources", resources(draft, 0.3));
    draft.editSome(
        0.1, app -> app.put("queue", draft.anyInnerParent().path + "." + app.get("user").asText()));
    CommonFeatures.looseQueueNames(draft);
  }

  static void placementRules(Draft draft) {
    Dice dice = draft.dice;
    CommonFeatures.groups(draft);
    String nested = "<rule name=\"nestedUserQueue\" create=\"%s\">%s</rule>";
    String byGroup = "<rule name=\"primaryGroup\" create=\"false\"/>";
    String bySecondaryGroup = "<rule name=\"secondaryGroupExistingQueue\"/>";
    String toQueue = "<rule name=\"default\" queue=\"%s\"/>";
    List<String> passing =
        List.of(
            byGroup,
            bySecondaryGroup,
            "<rule name=\"user\" create=\"false\"/>",
            nested.formatted(true, dice.pick(byGroup, bySecondaryGroup)),
            nested.formatted(false, byGroup));
    List<String> rules = new ArrayList<>(dice.sample(passing, dice.between(0, 3)));
    rules.add(
        dice.chance(0.7) ? 0 : rules.size(),
        "<rule name=\"specified\" create=\"" + dice.chance(0.5) + "\"/>");
    rules.add(
        dice.pick(
            "<rule name=\"reject\"/>",
            "<rule name=\"user\"/>",
            "<rule name=\"primaryGroup\"/>",
            "<rule name=\"default\"/>",
            toQueue.formatted(draft.anyLeaf().path),
            nested.formatted(true, toQueue.formatted(draft.anyInnerParent().path))));
    draft.fairTail.add(
        "<queuePlacementPolicy>" + String.join("", rules) + "</queuePlacementPolicy>");
    draft.editSome(
        0.1, app -> app.put("user", "i.van")); // A dot in a name is spelt out in a queue's.
    CommonFeatures.looseQueueNames(draft);
  }

  static void acls(Draft draft) {
    CommonFeatures.groups(draft);
    draft.site.put("yarn.acl.enable", draft.dice.chance(0.9));
    draft.root.elements.put("aclSubmitApps", draft.dice.pick(" ", draft.anyUser()));
    draft.maybe(0.9, draft.root.elements, "aclAdministerApps", " ", draft.anyUser());
    draft.forSome(
        draft.queues(),
        0.9,
        queue -> queue.elements.put("aclSubmitApps", CommonFeatures.anyAcl(draft)));
    draft.load *= 1.4;
  }

  private static void addDefault(
      Draft draft, double probability, String element, Object... values) {
    if (draft.dice.chance(probability)) {
      draft.fairTail.add(CaseFiles.element(element, draft.dice.among(List.of(values))));
    }
  }

  private static String resources(Draft draft, double share) {
    return (long) (share * (double) draft.memoryMb())
        + " mb, "
        + (long) Math.ceil(share * (double) draft.vcores())
        + " vcores";
  }
}
