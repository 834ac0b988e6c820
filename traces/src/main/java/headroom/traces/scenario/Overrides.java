package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.spec.GrowthKey;
import headroom.traces.io.InputLimits;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlMapping;
import headroom.traces.policy.PolicyOverride;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies KEY=VALUE overrides to a copy of the scenario's tree, or to Hadoop's properties. */
final class Overrides {
  private static final List<String> NOT_SETTABLE =
      List.of("format_version", "set", "nodes", "reservations", "mesos");
  private static final List<String> LISTS =
      List.of(
          "config",
          "non_exclusive_labels",
          "fair_sharing_excluded_resource_names",
          "groups",
          "units");
  private static final List<String> BLOCKS =
      List.of(
          "nodes", "mesos", "allocations", "yarn", "hadoop", "growth", "job-growth", "autoscaling");

  /** Under these, a key may itself hold dots. */
  private static final List<String> FLAT_MAPPINGS = List.of("conf", "weights", "resources");

  /** The overrides of Hadoop's properties. */
  final List<Setting> properties = new ArrayList<>();

  /** Those of the entries of {@code autoscaling} and of their policies. */
  final List<Setting> autoscaling = new ArrayList<>();

  /** The scenario with the other overrides so far. */
  SettingTree scenario;

  Overrides(SettingTree scenario) {
    this.scenario = scenario;
  }

  /** Returns whether a block has been replaced by a word that turns it off. */
  static boolean isOff(SettingTree block) {
    return List.of("off", "none", "false").contains(block.text().strip().toLowerCase(Locale.ROOT));
  }

  /** Applies an entry of the scenario's own {@code set}. */
  void applyEntry(SettingTree entry) {
    if (!entry.isList() && !entry.children().isEmpty()) {
      throw new InputException(
          entry.location(),
          "'" + entry.name() + "' takes one value, not a mapping",
          "write the property's whole name as one key, and put JSON in quotes");
    }
    String value = entry.text();
    if (entry.isList()) {
      // YAML takes an absolute capacity, [memory=4096,vcores=4], for a list.
      String items =
          entry.children().stream()
              .map(item -> YamlMapping.scalar(item).value())
              .collect(Collectors.joining(","));
      value = items.contains("=") ? "[" + items + "]" : items;
    }
    apply(new Setting(entry.name(), value, entry.location()));
  }

  void apply(Setting override) {
    String key = override.name();
    if (key.startsWith("nodes.")) {
      scenario = withNodeField(override);
    } else if (key.startsWith(PolicyOverride.PREFIX)) {
      autoscaling.add(override);
    } else if (key.startsWith("mesos.")) {
      scenario = with(scenario, key, override, 0);
    } else if (GrowthKey.isScoped(key)) {
      scenario = withChild(scenario, valueOf(key, override));
    } else if (key.contains(".")) {
      checkFirstPart(override);
      properties.add(override);
    } else {
      checkTopLevelKey(override);
      if (key.equals("autoscaling") && !isOff(valueOf(key, override))) {
        throw override.invalid(
            "can only be off", "for another policy, set " + PolicyOverride.PREFIX + "policy");
      }
      scenario = with(scenario, key, override, 0);
    }
  }

  private static void checkTopLevelKey(Setting override) {
    List<String> settable = new ArrayList<>(ScenarioFile.KEYS);
    settable.removeAll(NOT_SETTABLE);
    if (!settable.contains(override.name())) {
      String choices =
          "use a Hadoop property's whole name, nodes.GROUP.FIELD, autoscaling.KEY, mesos.KEY or one of: ";
      Optional<String> meant =
          Spelling.nearest(override.name(), settable).map(near -> "did you mean '" + near + "'?");
      throw notSettable(override, meant.orElse(choices + String.join(", ", settable)));
    }
  }

  private static InputException notSettable(Setting override, String remedy) {
    return new InputException(
        override.location(), "'" + override.name() + "' is not a key that can be set", remedy);
  }

  /** A typo such as {@code node.worker.count} would else pass as a property that nothing reads. */
  private static void checkFirstPart(Setting override) {
    String first = override.name().substring(0, override.name().indexOf('.'));
    String rest = override.name().substring(first.length());
    for (String block : BLOCKS) {
      if (!block.equals(first) && Spelling.isSlipOf(first, block)) {
        throw notSettable(override, "did you mean '" + block + rest + "'?");
      }
    }
  }

  private SettingTree withNodeField(Setting override) {
    String path = override.name().substring("nodes.".length());
    int fieldDot =
        Stream.of(".resources.", ".spot.")
            .filter(path::contains)
            .findFirst()
            .map(path::indexOf)
            .orElse(path.lastIndexOf('.'));
    if (fieldDot < 0) {
      throw new InputException(
          override.location(),
          "'" + override.name() + "' names no field of a node group",
          "write nodes.GROUP.FIELD, such as nodes.worker.count");
    }
    String name = path.substring(0, fieldDot);
    List<SettingTree> groups = new ArrayList<>(ScenarioFile.mapping(scenario).items("nodes"));
    List<String> names = new ArrayList<>();
    groups.forEach(group -> names.add(group.child("name").map(SettingTree::text).orElse("")));
    int index = names.indexOf(name);
    if (index < 0) {
      String problem = "the scenario has no node group '" + name + "'";
      throw new InputException(override.location(), problem, Spelling.suggest(name, names));
    }
    groups.set(index, with(groups.get(index), path.substring(fieldDot + 1), override, 0));
    groups.replaceAll(group -> Trees.branch(SettingTree.ITEM, group.children(), group.location()));
    return withChild(scenario, Trees.branch("nodes", groups, override.location()));
  }

  /** Returns a copy of a tree in which a dotted path has the override's value. */
  static SettingTree with(SettingTree tree, String path, Setting override, int depth) {
    InputLimits.check(depth, InputLimits.NESTING, "levels of nesting", override.location());
    int dot = FLAT_MAPPINGS.contains(tree.name()) ? -1 : path.indexOf('.');
    if (dot < 0) {
      return withChild(tree, valueOf(path, override));
    }
    String first = path.substring(0, dot);
    SettingTree child =
        tree.child(first).orElse(Trees.branch(first, List.of(), override.location()));
    return withChild(tree, with(child, path.substring(dot + 1), override, depth + 1));
  }

  private static SettingTree valueOf(String name, Setting override) {
    String value = override.value().strip();
    Location at = override.location();
    if (!LISTS.contains(name)) {
      return Trees.leaf(name, value, at);
    }
    List<String> items = new Setting(name, value.replaceFirst("(?s)^\\[(.*)]$", "$1"), at).asList();
    return Trees.branch(
        name, items.stream().map(item -> Trees.leaf(SettingTree.ITEM, item, at)).toList(), at);
  }

  private static SettingTree withChild(SettingTree tree, SettingTree child) {
    List<SettingTree> children = new ArrayList<>(tree.children());
    children.replaceAll(old -> old.name().equals(child.name()) ? child : old);
    if (tree.child(child.name()).isEmpty()) {
      children.add(child);
    }
    return Trees.branch(tree.name(), children, tree.location());
  }
}
