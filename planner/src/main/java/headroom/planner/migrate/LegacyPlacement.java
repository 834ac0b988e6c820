package headroom.planner.migrate;

import headroom.models.capacity.config.MappingRule;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.config.PlacementRule;
import headroom.models.fair.config.PlacementRule.RuleKind;
import headroom.models.release.ReleaseSetting;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Placement by {@code queue-mappings}, which every release has. The first mapping that matches
 * decides, so each one names a user or a group that has a queue.
 */
final class LegacyPlacement extends PlacementTranslation {
  private final Set<String> mappings = new LinkedHashSet<>();
  private final Map<String, Long> queuesByName;

  LegacyPlacement(Translation to) {
    super(
        to,
        to.fair.usedLeaves.stream()
            .filter(
                leaf -> !isManaged(to, QueuePathSyntax.parent(leaf)) && !isShadowed(to.fair, leaf))
            .toList());
    queuesByName =
        root.andBelow().collect(Collectors.groupingBy(SourceQueue::name, Collectors.counting()));
  }

  @Override
  boolean createsQueues(SourceQueue parent) {
    return parent.children().isEmpty() && isManaged(to, parent.path());
  }

  /** Such a parent can have no other children, and only a mapping can place work below it. */
  private static boolean isManaged(Translation to, String path) {
    AllocationFile file = to.fair.file;
    return to.release.has(ReleaseSetting.MANAGED_PARENTS)
        && !path.equals(QueuePathSyntax.ROOT)
        && file.isParent(path)
        && file.declaredQueues().keySet().stream().noneMatch(other -> other.startsWith(path + "."))
        && file.placement.rules().stream()
            .anyMatch(
                rule -> rule.kind() == RuleKind.USER && rule.create() && choosesBelow(rule, path));
  }

  @Override
  void write() {
    for (PlacementRule rule : rules) {
      switch (rule.kind()) {
        case SPECIFIED -> {}
        case DEFAULT ->
            find(rule.queue())
                .filter(queue -> !queue.isParent())
                .ifPresent(leaf -> mappings.add("u:%user:" + reference(leaf)));
        case USER, PRIMARY_GROUP, SECONDARY_GROUP -> addNamed(rule);
        case REJECT -> to.note(Untranslatable.NO_REJECTION, POLICY);
      }
      boolean isOwnQueue =
          rule.kind() == RuleKind.USER
              && rule.parent() != null
              && rule.parent().kind() == RuleKind.DEFAULT
              && isManaged(to, rule.parent().queue());
      if (creates(rule) && rule.kind() != RuleKind.DEFAULT && !isOwnQueue) {
        to.note(Untranslatable.QUEUE_CREATION, POLICY);
      }
      if (rule.needsGroups()) {
        to.note(Untranslatable.GROUP_RULE, POLICY);
      }
    }
    if (!mappings.isEmpty()) {
      to.set(QueueProperties.PREFIX + "queue-mappings", String.join(",", mappings));
    }
    if (rules.stream().noneMatch(rule -> rule.kind() == RuleKind.SPECIFIED)) {
      to.set(OVERRIDE, true);
    } else if (rules.get(0).kind() != RuleKind.SPECIFIED || !rules.get(0).create()) {
      to.note(Untranslatable.RULE_ORDER, POLICY);
    }
  }

  private void addNamed(PlacementRule rule) {
    PlacementRule above = rule.parent();
    for (SourceQueue parent :
        root.andBelow()
            .filter(queue -> queue.isParent() && choosesBelow(rule, queue.path()))
            .toList()) {
      if (createsQueues(parent) && rule.kind() == RuleKind.USER) {
        add(
            above != null && above.needsGroups() ? "g" : "u",
            above != null && above.needsGroups() ? parent.name() : MappingRule.USER,
            reference(parent) + "." + MappingRule.USER);
      }
      for (SourceQueue leaf : parent.children()) {
        if (!leaf.isParent()) {
          add(rule.kind() == RuleKind.USER ? "u" : "g", leaf.name(), reference(leaf));
        }
      }
    }
  }

  /** A colon would end the name, and no user or group has one. */
  private void add(String type, String name, String queue) {
    if (!(name + queue).contains(":")) {
      mappings.add(type + ":" + name.replace("_dot_", ".") + ":" + queue);
    }
  }

  /** Before Hadoop 3.3, a mapping cannot name a whole path. */
  private String reference(SourceQueue queue) {
    return queuesByName.getOrDefault(queue.name(), 0L) == 1 ? queue.name() : queue.path();
  }
}
