package headroom.planner.migrate;

import headroom.models.capacity.config.QueueProperties;
import headroom.models.fair.config.PlacementRule;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Translates the placement rules, and decides which queues are declared and which are created. */
abstract class PlacementTranslation {
  static final String OVERRIDE = QueueProperties.PREFIX + "queue-mappings-override.enable";

  /** What the differences name as their setting. */
  static final String POLICY = "queuePlacementPolicy";

  final Translation to;
  final List<PlacementRule> rules;
  final SourceQueue root;

  /** Declares some leaves that Fair creates, and those that a rule names outright. */
  PlacementTranslation(Translation to, Collection<String> moreLeaves) {
    this.to = to;
    rules = to.fair.file.placement.rules();
    Set<String> leaves = new LinkedHashSet<>(moreLeaves);
    rules.stream()
        .filter(rule -> rule.kind() == PlacementRule.RuleKind.DEFAULT && rule.create())
        .forEach(rule -> leaves.add(rule.queue()));
    SourceQueue declared = to.fair.tree(leaves);
    // The Capacity Scheduler does not start without a queue.
    root =
        declared.children().isEmpty()
            ? to.fair.tree(List.of(QueuePathSyntax.rooted(QueuePathSyntax.DEFAULT)))
            : declared;
  }

  /** Returns whether submissions create queues below a parent. */
  abstract boolean createsQueues(SourceQueue parent);

  /** Returns how many levels they create there. */
  int creationDepth(SourceQueue parent) {
    return 1;
  }

  abstract void write();

  final Optional<SourceQueue> find(String path) {
    return root.andBelow().filter(queue -> queue.path().equals(path)).findFirst();
  }

  /**
   * Returns whether Fair created a leaf below a new top queue that has the name of a queue further
   * down. The Capacity Scheduler would take that name for the other queue.
   */
  static boolean isShadowed(FairCluster fair, String leaf) {
    String top = QueuePathSyntax.parts(leaf).get(1);
    Set<String> declared = fair.file.declaredQueues().keySet();
    return !declared.contains(QueuePathSyntax.rooted(top))
        && declared.stream().anyMatch(path -> QueuePathSyntax.name(path).equals(top));
  }

  /** Returns whether a rule may put its queue right below a parent. */
  static boolean choosesBelow(PlacementRule rule, String parent) {
    PlacementRule above = rule.parent();
    return switch (rule.kind()) {
      case SPECIFIED -> true;
      case DEFAULT, REJECT -> false;
      case USER, PRIMARY_GROUP, SECONDARY_GROUP ->
          above == null
              ? parent.equals(QueuePathSyntax.ROOT)
              : above.kind() == PlacementRule.RuleKind.DEFAULT
                  ? above.queue().equals(parent)
                  : choosesBelow(above, QueuePathSyntax.parent(parent));
    };
  }

  /** Returns whether a rule may name a queue that is not declared. */
  static boolean creates(PlacementRule rule) {
    return rule.create()
        && rule.kind() != PlacementRule.RuleKind.SECONDARY_GROUP
        && rule.kind() != PlacementRule.RuleKind.REJECT;
  }
}
