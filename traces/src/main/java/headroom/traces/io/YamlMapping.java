package headroom.traces.io;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A YAML mapping whose keys are known. */
public final class YamlMapping {
  /** The attributes of a key with nothing after it, which tell it from {@code []} and {@code ~}. */
  static final Map<String, String> NO_VALUE = Map.of("value", "missing");

  /** The keys for which {@code ~} or an empty text says something: no label, and never. */
  private static final List<String> MAY_BE_NONE = List.of("label", "until", "leave");

  private final SettingTree tree;
  private final String what;

  /**
   * Checks that a tree is a mapping with no other keys.
   *
   * @param what how messages call it, such as "a node group"
   */
  public YamlMapping(SettingTree tree, String what, List<String> keys) {
    this.tree = tree;
    this.what = what;
    if (tree.isList() || !tree.text().isEmpty()) {
      throw new InputException(
          tree.location(),
          what + " must be a mapping of keys to values",
          "write KEY: VALUE, with the keys " + String.join(", ", keys));
    }
    for (SettingTree entry : tree.children()) {
      if (!keys.contains(entry.name())) {
        throw new InputException(
            entry.location(),
            "'" + entry.name() + "' is not a key of " + what,
            Spelling.suggest(entry.name(), keys));
      }
    }
    refuseMissingValues(tree);
  }

  /**
   * Checks a list's items, and that no two have one name.
   *
   * @param noun how messages call an item, such as "node group"
   * @param keys its keys, the first of which names it
   */
  public static List<YamlMapping> listOf(List<SettingTree> items, String noun, List<String> keys) {
    Map<String, YamlMapping> byName = new LinkedHashMap<>();
    for (SettingTree item : items) {
      YamlMapping mapping = new YamlMapping(item, "a " + noun, keys);
      String name = mapping.get(keys.get(0)).value();
      YamlMapping earlier = byName.put(name, mapping);
      if (earlier != null) {
        String problem = "the " + noun + " '" + name + "' is already at " + earlier.location();
        throw new InputException(
            item.location(), problem, "give each " + noun + " its own " + keys.get(0));
      }
    }
    return List.copyOf(byName.values());
  }

  /** An unset variable in a template leaves such a key, and a default would hide that. */
  private static void refuseMissingValues(SettingTree tree) {
    for (SettingTree entry : tree.children()) {
      if (entry.attributes().equals(NO_VALUE)) {
        throw noValue(entry);
      }
      refuseMissingValues(entry);
    }
  }

  private static InputException noValue(SettingTree entry) {
    String name = entry.name().equals(SettingTree.ITEM) ? "an item" : "'" + entry.name() + "'";
    return new InputException(
        entry.location(), name + " has no value", "give it one, or leave it out");
  }

  public Location location() {
    return tree.location();
  }

  /** Returns the keys that are written. */
  public List<String> keys() {
    return tree.children().stream().map(SettingTree::name).toList();
  }

  /** Returns a key's value, whatever its shape. */
  public Optional<SettingTree> tree(String key) {
    return tree.child(key).filter(entry -> !entry.text().isBlank() || !entry.children().isEmpty());
  }

  /** Returns a key's value, whatever its shape, which must be there. */
  public SettingTree require(String key) {
    return tree(key).orElseThrow(() -> missing(key));
  }

  /** Returns a key's single value. */
  public Optional<Setting> find(String key) {
    Optional<SettingTree> value = tree(key);
    if (value.isEmpty() && tree.child(key).isPresent() && !MAY_BE_NONE.contains(key)) {
      throw noValue(tree.child(key).get());
    }
    return value.map(YamlMapping::scalar);
  }

  /** Returns a key's single value, which must be there. */
  public Setting get(String key) {
    return find(key).orElseThrow(() -> missing(key));
  }

  /** Returns the items of a key's list. A lone value stands for a list of one. */
  public List<SettingTree> items(String key) {
    return tree(key)
        .map(value -> value.isList() ? value.children() : List.of(value))
        .orElse(List.of());
  }

  /** Returns the texts of a key's list, each as a setting of that name. */
  public List<Setting> texts(String key) {
    return items(key).stream()
        .map(item -> new Setting(key, scalar(item).value(), item.location()))
        .toList();
  }

  /** Returns the entries of a mapping whose keys are the user's own. */
  public List<SettingTree> entries(String key) {
    SettingTree value = tree(key).orElse(null);
    if (value != null && (value.isList() || value.children().isEmpty())) {
      throw new InputException(
          value.location(), "'" + key + "' must be a mapping", "write " + key + ": {NAME: VALUE}");
    }
    return value == null ? List.of() : value.children();
  }

  private InputException missing(String key) {
    return new InputException(
        location(), what + " needs '" + key + "'", "add " + key + ": with its value");
  }

  /** Returns a tree that must be a single value. */
  public static Setting scalar(SettingTree value) {
    if (!value.children().isEmpty()) {
      throw new InputException(
          value.location(),
          "'" + value.name() + "' takes one value, not a list or a mapping",
          "write a single value; put it in quotes if it holds brackets or ': '");
    }
    return new Setting(value.name(), value.text().strip(), value.location());
  }
}
