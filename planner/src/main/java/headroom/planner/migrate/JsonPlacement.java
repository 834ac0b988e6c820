package headroom.planner.migrate;

import headroom.engine.QueueView;
import headroom.models.capacity.config.MappingRule;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.fair.config.PlacementRule;
import headroom.models.fair.config.PlacementRule.RuleKind;
import headroom.models.yarn.syntax.QueuePathSyntax;
import headroom.reports.format.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Placement by the rules in JSON, with queues that submissions create, as from Hadoop 3.4. */
final class JsonPlacement extends PlacementTranslation {
  private static final String ROOT = QueuePathSyntax.ROOT;

  private final List<Object> json = new ArrayList<>();

  JsonPlacement(Translation to) {
    super(to, to.fair.usedLeaves.stream().filter(leaf -> isShadowed(to.fair, leaf)).toList());
  }

  @Override
  boolean createsQueues(SourceQueue parent) {
    return creationDepth(parent) > 1
        || rules.stream().anyMatch(rule -> creates(rule) && choosesBelow(rule, parent.path()));
  }

  /** Two levels are allowed only where needed, since the rules would create root.root.NAME too. */
  @Override
  int creationDepth(SourceQueue parent) {
    Stream<String> byRules =
        rules.stream()
            .filter(rule -> creates(rule) && rule.parent() != null && creates(rule.parent()))
            .map(rule -> Objects.requireNonNull(rule.parent()))
            .map(
                above ->
                    above.kind() == RuleKind.DEFAULT
                        ? above.queue()
                        : ROOT + "." + QueueView.EXAMPLE);
    return Stream.concat(byRules, to.fair.usedLeaves.stream().map(QueuePathSyntax::parent))
            .distinct()
            .anyMatch(
                path -> QueuePathSyntax.parent(path).equals(parent.path()) && find(path).isEmpty())
        ? 2
        : 1;
  }

  @Override
  void write() {
    for (PlacementRule rule : rules) {
      switch (rule.kind()) {
        case SPECIFIED -> addSpecified(rule.create());
        case DEFAULT ->
            find(rule.queue())
                .filter(queue -> !queue.isParent())
                .ifPresent(leaf -> add(leaf.path(), false));
        case USER, PRIMARY_GROUP, SECONDARY_GROUP -> addNamed(rule);
        case REJECT -> {}
      }
    }
    // Without this, a submission that passes all rules would go to the queue that it names.
    json.add(Json.object("type", "user", "matches", "*", "policy", "reject"));
    to.set(OVERRIDE, true);
    to.set(QueueProperties.PREFIX + "mapping-rule-format", "json");
    to.set(
        QueueProperties.PREFIX + "mapping-rule-json",
        json.stream()
            .map(Json::compact)
            .collect(Collectors.joining(",\n      ", "{\"rules\": [\n      ", "]}")));
  }

  /** Fair reads a name from the root. The Capacity Scheduler would find it at any depth. */
  private void addSpecified(boolean create) {
    add(ROOT + "." + MappingRule.SPECIFIED, false);
    add(MappingRule.SPECIFIED, create);
    if (create) {
      add(ROOT + "." + MappingRule.SPECIFIED, true);
    }
  }

  private void addNamed(PlacementRule rule) {
    PlacementRule above = rule.parent();
    for (String name : variables(rule)) {
      if (above == null) {
        add(ROOT + "." + name, creates(rule));
      } else if (above.kind() == RuleKind.DEFAULT) {
        boolean isPossible =
            find(above.queue()).map(SourceQueue::isParent).orElse(creates(above) && creates(rule));
        if (isPossible) {
          add(above.queue() + "." + name, creates(rule));
        }
      } else if (above.kind() == RuleKind.SPECIFIED) {
        add(MappingRule.SPECIFIED + "." + name, creates(rule));
      } else {
        variables(above).forEach(parent -> addNested(above, parent, name, creates(rule)));
      }
    }
  }

  /** One flag allows the creation of both levels, so a parent that must exist is named outright. */
  private void addNested(PlacementRule above, String parent, String name, boolean create) {
    if (creates(above)
        || !create
        || !createsQueues(root)
        || parent.equals(MappingRule.SECONDARY_GROUP)) {
      add(ROOT + "." + parent + "." + name, create);
      return;
    }
    String type = parent.equals(MappingRule.USER) ? "user" : "group";
    for (SourceQueue queue : root.children()) {
      if (queue.isParent()) {
        add(type, queue.name(), queue.path() + "." + name, true);
        if (above.needsGroups()) {
          to.note(Untranslatable.GROUP_RULE, POLICY);
        }
      }
    }
  }

  /** Fair's rule for secondary groups tries the primary one first. */
  private static List<String> variables(PlacementRule rule) {
    return switch (rule.kind()) {
      case USER -> List.of(MappingRule.USER);
      case PRIMARY_GROUP -> List.of(MappingRule.PRIMARY_GROUP);
      default -> List.of(MappingRule.PRIMARY_GROUP, MappingRule.SECONDARY_GROUP);
    };
  }

  private void add(String target, boolean create) {
    add("user", "*", target, create);
  }

  private void add(String type, String matches, String target, boolean create) {
    json.add(
        Json.object(
            "type", type,
            "matches", matches,
            "policy", "custom",
            "customPlacement", target,
            "create", create,
            "fallbackResult", "skip"));
  }
}
