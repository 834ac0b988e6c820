package headroom.models.capacity.placement;

import static headroom.models.capacity.config.MappingRule.APPLICATION;
import static headroom.models.capacity.config.MappingRule.PRIMARY_GROUP;
import static headroom.models.capacity.config.MappingRule.SECONDARY_GROUP;
import static headroom.models.capacity.config.MappingRule.USER;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.models.capacity.config.MappingRule;
import headroom.models.capacity.config.MappingRule.MatchOn;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueTree;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.access.UserGroups;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The mappings of Hadoop 3.3. The first entry of a list that matches decides, and if it leads to no
 * queue the application stays where it asked to be. Mirrors {@code UserGroupMappingPlacementRule}
 * and {@code AppNameMappingPlacementRule}.
 */
final class FirstMatchMappings {
  private static final String LISTS = "yarn.scheduler.queue-placement-rules";
  private static final String BY_USER = "user-group";
  private static final String BY_APPLICATION = "app-name";

  private final QueueTree tree;
  private final UserGroups groups;
  private final boolean override;
  private final List<List<MappingRule>> lists = new ArrayList<>();

  FirstMatchMappings(
      QueueTree tree,
      UserGroups groups,
      List<MappingRule> rules,
      Settings properties,
      boolean override,
      Warnings warnings) {
    this.tree = tree;
    this.groups = groups;
    this.override = override;
    List<String> names =
        properties
            .find(LISTS)
            .map(Setting::asList)
            .filter(list -> !list.isEmpty())
            .orElse(List.of(BY_USER));
    for (String name : names) {
      lists.add(rules.stream().filter(rule -> listOf(rule).equals(name)).toList());
    }
    for (MappingRule rule : rules) {
      if (names.contains(listOf(rule))) {
        checkParent(rule);
      } else {
        warnings.add(
            rule.location(),
            "Hadoop %s ignores these mappings unless %s lists %s"
                .formatted(tree.settings.release(), LISTS, listOf(rule)));
      }
    }
  }

  /** Returns the entries of the lists that are switched on. */
  List<MappingRule> inForce() {
    return lists.stream().flatMap(List::stream).toList();
  }

  /** Returns the queue that the mappings choose, or null if they leave the application alone. */
  @Nullable String apply(AppSpec app) throws Refusal {
    for (List<MappingRule> list : lists) {
      String path = firstMatch(list, app);
      if (path != null
          && (override
              || app.queue().equals(QueuePathSyntax.DEFAULT)
              || app.queue().equals(QueuePathSyntax.name(path)))) {
        return path;
      }
    }
    return null;
  }

  private @Nullable String firstMatch(List<MappingRule> list, AppSpec app) throws Refusal {
    for (MappingRule rule : list) {
      boolean matches =
          switch (rule.subject()) {
            case ANYONE -> true;
            case USER -> rule.matches().equals(app.user());
            case GROUP -> groupsOf(app).contains(rule.matches());
            case APPLICATION -> List.of(APPLICATION, app.id()).contains(rule.matches());
          };
      if (matches) {
        return target(rule, app);
      }
    }
    return null;
  }

  /** Returns where an entry that matches leads, or null if that is no queue. */
  @Nullable String target(MappingRule rule, AppSpec app) throws Refusal {
    String parent = QueuePathSyntax.parent(rule.target());
    String leaf = QueuePathSyntax.name(rule.target());
    if (rule.subject() == MatchOn.APPLICATION) {
      String name = leaf.equals(APPLICATION) && rule.matches().equals(leaf) ? app.id() : leaf;
      return parent.isEmpty() ? name : parent + "." + name;
    }
    if (rule.subject() == MatchOn.ANYONE && leaf.equals(USER) && isGroup(parent)) {
      return underGroup(group(parent, app), app);
    }
    // Each kind of entry knows only some variables, and takes the others for names.
    String name =
        leaf.equals(USER) && rule.subject() != MatchOn.USER
            ? app.user()
            : isGroup(leaf) && rule.subject() != MatchOn.GROUP ? group(leaf, app) : leaf;
    return name == null ? null : parent.isEmpty() ? named(name) : under(parent, name);
  }

  private @Nullable String named(String name) throws Refusal {
    if (tree.named(name).size() > 1) {
      throw new Refusal("a mapping leads to '" + name + "', which several queues are called");
    }
    QueueConfig queue = tree.find(name);
    return queue == null ? null : queue.path;
  }

  private @Nullable String under(String parentName, String name) {
    QueueConfig parent = tree.find(parentName);
    if (parent == null) {
      return null;
    }
    String path = parent.path + "." + name;
    return parent.kind == QueueKind.MANAGED_PARENT || tree.find(path) != null ? path : null;
  }

  private @Nullable String underGroup(@Nullable String group, AppSpec app) throws Refusal {
    QueueConfig parent = group == null ? null : tree.find(group);
    if (parent == null) {
      return null;
    }
    String path = parent.path + "." + app.user();
    QueueConfig queue = tree.find(path);
    if (parent.kind != QueueKind.MANAGED_PARENT && (queue == null || !queue.isLeaf())) {
      throw new Refusal("a mapping leads to '" + path + "', which is not a leaf queue");
    }
    return path;
  }

  /** The secondary group is the first after the primary one that a queue is named for. */
  private @Nullable String group(String variable, AppSpec app) throws Refusal {
    if (variable.equals(SECONDARY_GROUP)) {
      return groupsOf(app).stream()
          .skip(1)
          .filter(group -> tree.find(group) != null)
          .findFirst()
          .orElse(null);
    }
    return groups.isEmpty()
        ? null
        : groupsOf(app).stream().findFirst().orElseThrow(() -> withoutGroups(app));
  }

  /** Real users have groups, so a scenario that lists none at all gets a warning and no refusal. */
  private List<String> groupsOf(AppSpec app) throws Refusal {
    if (!groups.isEmpty() && !groups.knows(app.user())) {
      throw withoutGroups(app);
    }
    return groups.of(app.user());
  }

  private void checkParent(MappingRule rule) {
    String name = QueuePathSyntax.parent(rule.target());
    QueueConfig parent = tree.find(name);
    boolean variable = QueuePathSyntax.name(rule.target()).contains("%");
    if (variable
        && !name.isEmpty()
        && !isGroup(name)
        && (parent == null || parent.kind != QueueKind.MANAGED_PARENT)) {
      throw new InputException(
          rule.location(),
          "a mapping leads to '%s', and Hadoop %s does not start unless %s creates its leaves"
              .formatted(rule.target(), tree.settings.release(), name),
          "set auto-create-child-queue.enabled on that queue, or leave the parent out");
    }
  }

  private static Refusal withoutGroups(AppSpec app) {
    return new Refusal(
        "a mapping needs the groups of " + app.user() + ", who has none in " + UserGroups.MAPPING);
  }

  private static boolean isGroup(String variable) {
    return Stream.of(PRIMARY_GROUP, SECONDARY_GROUP).anyMatch(variable::equals);
  }

  private static String listOf(MappingRule rule) {
    return rule.subject() == MatchOn.APPLICATION ? BY_APPLICATION : BY_USER;
  }
}
