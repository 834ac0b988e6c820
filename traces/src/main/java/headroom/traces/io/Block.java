package headroom.traces.io;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import java.util.List;
import java.util.Optional;

/** A YAML mapping whose keys are known. A key without a value counts as absent. */
public final class Block {
  private final SettingTree tree;
  private final String what;

  /**
   * Checks that a tree is a mapping with no other keys.
   *
   * @param what how messages call it, such as "a node group"
   */
  public Block(SettingTree tree, String what, List<String> keys) {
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
  }

  public Location location() {
    return tree.location();
  }

  /** Returns a key's value, whatever its shape. */
  public Optional<SettingTree> tree(String key) {
    for (SettingTree entry : tree.children()) {
      if (entry.name().equals(key) && !(entry.text().isBlank() && entry.children().isEmpty())) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  /** Returns a key's single value. */
  public Optional<Setting> find(String key) {
    return tree(key).map(Block::scalar);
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

  /** Returns the error for a key that must be there. */
  public InputException missing(String key) {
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
