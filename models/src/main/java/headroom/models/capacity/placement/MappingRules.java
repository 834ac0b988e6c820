package headroom.models.capacity.placement;

import headroom.engine.input.InputException;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.models.capacity.config.MappingRule;
import headroom.models.capacity.config.MappingRuleReader;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueTree;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.access.UserGroups;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the mapping rules to a submission, in order, until one places or rejects it. */
final class MappingRules {
  private static final String DEFAULT_PATH = QueuePathSyntax.rooted(QueuePathSyntax.DEFAULT);

  private final QueueTree tree;
  private final UserGroups groups;
  private final List<MappingRule> rules;
  private final boolean override;

  /** Null where the release has the later engine, which the rest of this class is. */
  private final @Nullable FirstMatchMappings firstMatch;

  MappingRules(QueueTree tree, UserGroups groups, Settings properties, Warnings warnings) {
    this.tree = tree;
    this.groups = groups;
    properties.find(MappingRuleReader.BY_USER).ifPresent(tree.absentSettings::check);
    List<MappingRule> written = MappingRuleReader.read(properties, warnings);
    override = MappingRuleReader.overridesRequestedQueue(properties);
    firstMatch =
        tree.settings.follows(ReleaseRule.MAPPING_RULES_ENGINE)
            ? null
            : new FirstMatchMappings(tree, groups, written, properties, override, warnings);
    rules = firstMatch == null ? written : firstMatch.inForce();

    for (MappingRule rule : rules) {
      if (rule.action() == MappingRule.Action.PLACE && !canEverPlace(rule.target())) {
        throw new InputException(
            rule.location(),
            "a mapping rule leads to '"
                + rule.target()
                + "', which is not one leaf queue that exists or can be created",
            Spelling.suggest(
                rule.target(),
                tree.queues().stream()
                    .filter(QueueConfig::isLeaf)
                    .map(each -> each.path)
                    .toList()));
      }
      if (groups.isEmpty()
          && (rule.subject() == MappingRule.MatchOn.GROUP || rule.target().contains("_group"))) {
        warnings.add(
            rule.location(),
            "a mapping rule uses groups, but no user has any; list them in " + UserGroups.MAPPING);
      }
    }
  }

  /** Returns the full path of the queue that the rules choose, or null if none does. */
  @Nullable String apply(AppSpec app) throws Refusal {
    if (firstMatch != null) {
      return firstMatch.apply(app);
    }
    if (rules.isEmpty() || !(override || app.queue().equals(QueuePathSyntax.DEFAULT))) {
      return null;
    }
    MappingVariables variables = new MappingVariables(app, groups.of(app.user()), tree);
    for (MappingRule rule : rules) {
      String path = matches(rule, app, variables) ? act(rule, variables) : null;
      if (path != null) {
        return path;
      }
    }
    return null;
  }

  /**
   * Does the same for an application that a cluster has placed before. Its queue then stands for
   * the one that it asked for, and for the choice of a rule that needs what a history lacks.
   *
   * @param ranIn the full path of that queue; null if it is gone, and then any rule may apply
   */
  @Nullable String applyAgain(AppSpec app, @Nullable String ranIn) throws Refusal {
    if (!override && ranIn != null && !ranIn.equals(DEFAULT_PATH)) {
      return ranIn;
    }
    MappingVariables variables = new MappingVariables(app, groups.of(app.user()), tree);
    for (MappingRule rule : rules) {
      String path;
      if (needsMoreThanHistory(rule, app, variables)) {
        path = ranIn != null ? ranIn : leafNamed(app.queue(), rule, variables);
      } else if (firstMatch != null && matches(rule, app, variables)) {
        path = firstMatch.target(rule, app);
        return path != null ? path : ranIn;
      } else {
        path = matches(rule, app, variables) ? act(rule, variables) : null;
      }
      if (path != null) {
        return path;
      }
    }
    return ranIn;
  }

  /** A history has no groups, and its ids are not the applications' names. */
  private boolean needsMoreThanHistory(MappingRule rule, AppSpec app, MappingVariables variables) {
    boolean lacksGroups = groups.areUnknownFor(app);
    if (matches(rule, app, variables)) {
      return rule.target().contains(MappingRule.APPLICATION)
          || (lacksGroups && rule.target().contains("_group"));
    }
    return rule.subject() == MappingRule.MatchOn.APPLICATION
        || (lacksGroups && rule.subject() == MappingRule.MatchOn.GROUP);
  }

  /** Before Hadoop 3.3 a history names only the leaf. The rule that created it knows the parent. */
  private @Nullable String leafNamed(String name, MappingRule rule, MappingVariables variables) {
    String target = variables.inPath(rule.target());
    String parent = QueuePathSyntax.parent(target);
    String leaf = QueuePathSyntax.name(target);
    boolean fits = leaf.equals(name) || MappingRule.VARIABLES.contains(leaf);
    return fits && !name.contains(".") && !parent.contains("%")
        ? leafPath(parent + "." + name, rule.mayCreate())
        : null;
  }

  private boolean matches(MappingRule rule, AppSpec app, MappingVariables variables) {
    return switch (rule.subject()) {
      case ANYONE -> true;
      case USER -> variables.inText(rule.matches()).equals(app.user());
      case GROUP -> groups.of(app.user()).contains(variables.inText(rule.matches()));
      case APPLICATION -> variables.inText(rule.matches()).equals(app.id());
    };
  }

  private @Nullable String act(MappingRule rule, MappingVariables variables) throws Refusal {
    return switch (rule.action()) {
      case PLACE -> place(rule, variables);
      case REJECT -> throw new Refusal("the mapping rule at " + rule.location() + " rejects it");
      case SET_DEFAULT -> {
        variables.setDefault(rule.target());
        yield null;
      }
    };
  }

  private @Nullable String place(MappingRule rule, MappingVariables variables) throws Refusal {
    String target = variables.inPath(rule.target());
    String path = leafPath(target, rule.mayCreate());
    if (path == null && rule.fallback() == MappingRule.Fallback.PLACE_DEFAULT) {
      path = leafPath(variables.inPath(MappingRule.DEFAULT), false);
    }
    if (path == null && rule.fallback() != MappingRule.Fallback.SKIP) {
      throw new Refusal(
          "the mapping rule at %s leads to '%s', which is not a leaf queue"
              .formatted(rule.location(), target));
    }
    return path;
  }

  /** Returns the full path of a target that is a leaf, or could be created as one; else null. */
  private @Nullable String leafPath(String target, boolean mayCreate) {
    String path = QueuePathSyntax.hasEmptyPart(target) ? null : fromRoot(target);
    if (path == null) {
      return null;
    }
    QueueConfig queue = tree.find(path);
    return (queue != null ? queue.isLeaf() : mayCreate && isCreatable(path)) ? path : null;
  }

  /** Replaces a leading short name with its path. Returns null if it is unknown or ambiguous. */
  private @Nullable String fromRoot(String path) {
    String first = QueuePathSyntax.parts(path).get(0);
    QueueConfig queue = tree.find(first);
    return queue == null ? null : queue.path + path.substring(first.length());
  }

  /** Rules look two levels up at most, whatever depth the parent allows. */
  private boolean isCreatable(String path) {
    QueueConfig parent = tree.find(QueuePathSyntax.parent(path));
    if (parent != null) {
      return createsQueues(parent);
    }
    QueueConfig grandparent = tree.find(QueuePathSyntax.parent(QueuePathSyntax.parent(path)));
    return grandparent != null && grandparent.createsDynamicQueues();
  }

  /** Checks a target by the part before its first variable. */
  private boolean canEverPlace(String target) {
    List<String> parts = QueuePathSyntax.parts(target);
    List<String> fixed =
        parts.stream().takeWhile(part -> !MappingRule.VARIABLES.contains(part)).toList();
    if (fixed.size() == parts.size()) {
      return leafPath(target, true) != null;
    }
    if (fixed.isEmpty()) {
      return true;
    }
    String path = fromRoot(String.join(".", fixed));
    if (path == null) {
      return false;
    }
    QueueConfig queue = tree.find(path);
    QueueConfig parent = tree.find(QueuePathSyntax.parent(path));
    return queue != null ? !queue.isLeaf() : parent != null && createsQueues(parent);
  }

  private static boolean createsQueues(QueueConfig queue) {
    return queue.kind == QueueKind.MANAGED_PARENT || queue.createsDynamicQueues();
  }
}
