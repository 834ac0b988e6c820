package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import headroom.models.release.ReleaseSetting;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Features of the Capacity Scheduler: where a submission goes, and whether it is let in. */
final class CapacityPlacement {
  private static final String V2 = "auto-queue-creation-v2.";

  private CapacityPlacement() {}

  static void userMappings(Draft draft) {
    List<String> mapped = draft.users.subList(0, 2);
    draft.capacity.put(
        "queue-mappings",
        mapped.stream()
            .map(user -> "u:" + user + ":" + draft.anyLeaf().path)
            .collect(Collectors.joining(",")));
    draft.capacity.put("queue-mappings-override.enable", draft.dice.chance(0.3));
    CommonFeatures.looseQueueNames(draft);
  }

  static void groupMappings(Draft draft) {
    Dice dice = draft.dice;
    CommonFeatures.groups(draft);
    List<String> rules =
        List.of(
            "g:" + dice.among(CommonFeatures.groupNames(draft)) + ":" + draft.anyLeaf().name,
            "g:staff:" + draft.anyLeaf().path,
            "u:" + draft.anyUser() + ":%primary_group",
            "u:" + draft.anyUser() + ":%secondary_group",
            "u:" + draft.anyUser() + ":" + draft.anyLeaf().name);
    String last =
        dice.pick(
            "%primary_group",
            "%secondary_group",
            "%primary_group.%user",
            ownQueueUnder(draft, anyHome(draft)),
            draft.anyLeaf().path);
    draft.capacity.put(
        "queue-mappings", String.join(",", dice.sample(rules, 3)) + ",u:%user:" + last);
    draft.capacity.put("queue-mappings-override.enable", dice.chance(0.3));
    draft.maybe(
        0.5,
        draft.site,
        "yarn.scheduler.queue-placement-rules.app-name",
        "app-3:" + draft.anyLeaf().path + ",app-7:" + draft.anyLeaf().name);
    if (!draft.has(ReleaseSetting.JSON_MAPPING_RULES)) {
      draft.maybe(
          0.7,
          draft.site,
          "yarn.scheduler.queue-placement-rules",
          "app-name",
          "app-name,user-group",
          "user-group,app-name");
    }
    CommonFeatures.looseQueueNames(draft);
  }

  /** Before the JSON rules, Hadoop does not start unless such a parent creates its leaves. */
  private static String ownQueueUnder(Draft draft, DraftQueue home) {
    return home.managed || draft.has(ReleaseSetting.JSON_MAPPING_RULES)
        ? home.path + ".%user"
        : "%user";
  }

  static void jsonRules(Draft draft) {
    CommonFeatures.groups(draft);
    ObjectNode json = Draft.object();
    ArrayNode rules = json.putArray("rules");
    for (int left = draft.dice.between(3, 7); left > 0; left--) {
      ObjectNode rule = rules.addObject();
      chooseMatcher(draft, rule);
      choosePolicy(draft, rule);
    }
    rules
        .addObject()
        .put("type", "user")
        .put("matches", "*")
        .put("policy", "specified")
        .put("fallbackResult", draft.dice.pick("skip", "placeDefault"));
    draft.capacity.put("mapping-rule-format", "json");
    draft.capacity.put("mapping-rule-json", json.toString());
    draft.capacity.put("queue-mappings-override.enable", draft.dice.chance(0.6));
    CommonFeatures.looseQueueNames(draft);
  }

  private static void chooseMatcher(Draft draft, ObjectNode rule) {
    switch (draft.dice.between(0, 5)) {
      case 0 -> rule.put("type", "application").put("matches", "app-" + draft.dice.between(0, 14));
      case 1 -> rule.put("type", "user").put("matches", "*");
      case 2, 3 ->
          rule.put("type", "group")
              .put("matches", draft.dice.among(CommonFeatures.groupNames(draft)));
      default -> rule.put("type", "user").put("matches", draft.anyUser());
    }
  }

  private static void choosePolicy(Draft draft, ObjectNode rule) {
    Dice dice = draft.dice;
    String home = anyHome(draft).path;
    boolean everyone = rule.get("matches").asText().equals("*");
    switch (dice.between(0, 7)) {
      case 0 -> rule.put("policy", "setDefaultQueue").put("value", draft.anyLeaf().path);
      case 1 -> rule.put("policy", everyone ? "specified" : dice.pick("reject", "defaultQueue"));
      case 2 -> rule.put("policy", dice.pick("primaryGroup", "secondaryGroup"));
      case 3 ->
          rule.put("policy", dice.pick("primaryGroupUser", "secondaryGroupUser"))
              .put("parentQueue", "root");
      case 4, 5 ->
          rule.put(
                  "policy",
                  dice.pick("user", "user", "primaryGroup", "secondaryGroup", "applicationName"))
              .put("parentQueue", home);
      default ->
          rule.put("policy", "custom")
              .put(
                  "customPlacement",
                  dice.pick(
                      draft.anyLeaf().path,
                      home + ".%user",
                      home + ".%primary_group",
                      "root.%secondary_group",
                      "%specified"));
    }
    rule.put(
        "fallbackResult", everyone ? "skip" : dice.pick("skip", "skip", "placeDefault", "reject"));
    if (dice.chance(0.4)) {
      rule.put("create", dice.chance(0.5));
    }
  }

  /** Returns a parent for rules to place under: one that creates queues, if there is one. */
  private static DraftQueue anyHome(Draft draft) {
    List<DraftQueue> creators =
        draft.queues().stream()
            .filter(queue -> queue.managed || queue.properties.containsKey(V2 + "enabled"))
            .toList();
    return creators.isEmpty() ? draft.anyInnerParent() : draft.dice.among(creators);
  }

  static void acls(Draft draft) {
    CommonFeatures.groups(draft);
    draft.site.put("yarn.acl.enable", draft.dice.chance(0.9));
    draft.maybe(0.5, draft.site, "yarn.admin.acl", draft.anyUser());
    draft.root.set("acl_submit_applications", draft.dice.pick(" ", draft.anyUser()));
    draft.maybe(0.9, draft.root.properties, "acl_administer_queue", " ", draft.anyUser());
    draft.forSome(
        draft.queues(),
        0.9,
        queue -> queue.set("acl_submit_applications", CommonFeatures.anyAcl(draft)));
    draft.forSome(
        draft.queues(),
        0.3,
        queue -> queue.set("acl_administer_queue", CommonFeatures.anyAcl(draft)));
    draft.load *= 1.4;
  }

  /** Turns two leaves into parents of leaves with the same names. It goes before all else. */
  static void namesakes(Draft draft) {
    for (DraftQueue parent : draft.dice.sample(draft.leaves(), 2)) {
      parent.properties.remove("user-limit-factor");
      parent.addChildren(List.of("dev", "prod"), draft.dice.percentages(2));
      parent.children.forEach(leaf -> leaf.set("user-limit-factor", 10));
    }
  }

  static void stoppedQueue(Draft draft) {
    (draft.dice.chance(0.8) ? draft.anyLeaf() : draft.anyInnerParent()).set("state", "STOPPED");
  }

  /** Turns a leaf into a parent of auto-created leaves. It goes before features of leaves. */
  static void managedParent(Draft draft) {
    DraftQueue parent =
        draft.leaves().stream().max(Comparator.comparingDouble(queue -> queue.share)).orElseThrow();
    parent.managed = true;
    parent.properties.remove("user-limit-factor");
    parent.set("auto-create-child-queue.enabled", true);
    parent.set("leaf-queue-template.capacity", draft.dice.pick(20, 25, 40, 50));
    draft.maybe(
        0.2, parent.properties, "auto-create-child-queue.fail-on-exceeding-parent-capacity", true);
    template(draft, parent, "leaf-queue-template.");
    // Such a queue takes only applications that a rule has placed.
    draft.capacity.put("queue-mappings", "u:%user:" + parent.path + ".%user");
    draft.editSome(0.4, app -> app.put("queue", "default"));
  }

  /** Queues created one and two levels below a parent, from its templates. */
  static void flexibleCreation(Draft draft) {
    Dice dice = draft.dice;
    DraftQueue parent = dice.among(draft.parents());
    CapacitySizes.weighChildren(draft, parent);
    parent.set(V2 + "enabled", true);
    draft.maybe(0.3, parent.properties, V2 + "max-queues", 6, 8);
    draft.maybe(0.2, parent.properties, V2 + "maximum-queue-depth", 1, 3);
    draft.maybe(0.5, parent.properties, V2 + "template.capacity", CapacitySizes.anyWeight(draft));
    draft.maybe(
        0.4, parent.properties, V2 + "leaf-template.capacity", CapacitySizes.anyWeight(draft));
    draft.maybe(
        0.4, parent.properties, V2 + "parent-template.capacity", CapacitySizes.anyWeight(draft));
    template(draft, parent, V2 + dice.pick("template.", "leaf-template."));
    template(draft, parent, "*." + V2 + "leaf-template.");
    draft.editSome(
        0.4,
        app ->
            app.put(
                "queue",
                parent.path
                    + dice.pick(".", ".", ".red.", ".blue.", ".red.deep.")
                    + app.get("user").asText()));
  }

  private static void template(Draft draft, DraftQueue parent, String prefix) {
    draft.maybe(0.5, parent.properties, prefix + "maximum-capacity", 60, 80, 100);
    draft.maybe(
        0.8, parent.properties, prefix + "user-limit-factor", 3, 10, draft.noUserLimitFactor());
    draft.maybe(0.4, parent.properties, prefix + "maximum-am-resource-percent", 0.1, 0.5);
    draft.maybe(0.2, parent.properties, prefix + "maximum-applications", 2, 4);
    draft.maybe(0.2, parent.properties, prefix + "max-parallel-apps", 1, 2);
    if (!prefix.endsWith(".template.")) { // A parent cannot take a leaf's ordering.
      draft.maybe(0.3, parent.properties, prefix + "ordering-policy", "fair");
    }
  }
}
