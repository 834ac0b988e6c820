package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.traces.io.Amounts;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlMapping;
import headroom.traces.policy.PolicyFile;
import headroom.traces.policy.PolicyOverride;
import headroom.traces.policy.PolicyUse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a scenario's {@code autoscaling}, and applies the overrides that begin with that word. */
final class AutoscalingBlock {
  static final List<String> KEYS = List.of("policy", "groups", "startup", "image", "units");

  /** One entry, and the overrides of its policy's values. */
  private static final class Entry {
    final List<PolicyOverride> ofPolicy = new ArrayList<>();
    SettingTree tree;

    Entry(SettingTree tree) {
      this.tree = tree;
    }

    YamlMapping yaml() {
      return new YamlMapping(tree, "an entry of autoscaling", KEYS);
    }

    List<String> groups() {
      return yaml().texts("groups").stream().map(Setting::value).toList();
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final List<NodeGroup> nodes;

  /**
   * With {@code autoscaling: off}, there are no entries and the overrides have nothing to change.
   */
  AutoscalingBlock(YamlMapping scenario, List<NodeGroup> nodes, List<Setting> overrides) {
    this.nodes = nodes;
    if (scenario.tree("autoscaling").filter(Overrides::isOff).isEmpty()) {
      scenario.items("autoscaling").forEach(item -> entries.add(new Entry(item)));
      overrides.forEach(this::apply);
    }
  }

  private void apply(Setting override) {
    if (entries.isEmpty()) {
      entries.add(new Entry(Trees.branch(SettingTree.ITEM, List.of(), override.location())));
    }
    String rest = override.name().substring(PolicyOverride.PREFIX.length());
    for (int position = 0; position < entries.size(); position++) {
      Entry entry = entries.get(position);
      if (rest.startsWith(position + ".")) {
        apply(entry, null, rest.substring(rest.indexOf('.') + 1), override);
        return;
      }
      for (String group : entry.tree.child("groups").isPresent() ? entry.groups() : soleGroup()) {
        if (rest.startsWith(group + ".")) {
          apply(entry, group, rest.substring(group.length() + 1), override);
          return;
        }
      }
    }
    if (entries.size() > 1) {
      throw new InputException(
          override.location(),
          "'" + override.name() + "' does not say which policy it is for",
          "name one of its groups, as in " + PolicyOverride.PREFIX + "GROUP." + rest);
    }
    apply(entries.get(0), null, rest, override);
  }

  private static void apply(Entry entry, @Nullable String group, String key, Setting override) {
    if (KEYS.contains(key)) {
      entry.tree = Overrides.with(entry.tree, key, override, 0);
    } else {
      entry.ofPolicy.add(
          new PolicyOverride(
              group, List.of(key.replaceFirst("^policy\\.", "").split("\\.", -1)), override));
    }
  }

  /** Reads each entry's policy, with a function that opens a file by its name. */
  List<Autoscaling> read(Function<Setting, PolicyFile> files, Warnings warnings) {
    List<Autoscaling> all = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Entry entry : entries) {
      YamlMapping yaml = entry.yaml();
      if (Overrides.isOff(yaml.require("policy"))) {
        continue;
      }
      var use =
          new PolicyUse(
              groups(yaml, taken),
              yaml.find("startup").map(Amounts::timeMs).orElse(null),
              yaml.find("image").orElse(null),
              yaml.texts("units"),
              entry.ofPolicy,
              yaml.location());
      all.add(files.apply(yaml.get("policy")).bind(use, warnings));
    }
    return List.copyOf(all);
  }

  private List<String> soleGroup() {
    return nodes.size() == 1 ? List.of(nodes.get(0).name()) : List.of();
  }

  private List<NodeGroup> groups(YamlMapping entry, Set<String> taken) {
    List<Setting> stated = entry.texts("groups");
    if (stated.isEmpty() && nodes.size() > 1) {
      throw new InputException(
          entry.location(),
          "an entry of autoscaling needs 'groups'",
          "name the node groups that the policy resizes, the primary one first, as in groups: [core, task]");
    }
    List<String> names = nodes.stream().map(NodeGroup::name).toList();
    List<NodeGroup> groups = new ArrayList<>();
    for (Setting name :
        stated.isEmpty()
            ? List.of(new Setting("groups", names.get(0), entry.location()))
            : stated) {
      if (!names.contains(name.value())) {
        throw name.invalid(
            "is no node group of the scenario", Spelling.suggest(name.value(), names));
      }
      NodeGroup group = nodes.get(names.indexOf(name.value()));
      if (!taken.add(group.name())) {
        throw name.invalid("is named twice", "give each node group one policy");
      }
      if (group.joinMs() != 0 || group.leaveMs() != Scenario.NEVER) {
        throw name.invalid(
            "has a time to join or leave, but its policy decides that",
            "remove its 'join' and 'leave'");
      }
      groups.add(group);
    }
    return groups;
  }
}
