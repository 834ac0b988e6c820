package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.input.Units;
import headroom.engine.scaling.PolicyValue;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One mapping in a policy's file, with the overrides of its values. Letter case and underscores do
 * not count in a key, since the vendors' tools write {@code maxInstances} and {@code
 * max_instances}.
 */
final class PolicyBlock {
  private final PolicyKeys keys;
  private final SettingTree tree;

  /** The names on the way to it, and those of them that stand in a key of {@code --set}. */
  private final List<String> path;

  private final String shortPath;

  /** The node group that it is about, if it is about one. */
  private final @Nullable String owner;

  PolicyBlock(PolicyKeys keys, SettingTree tree) {
    this(keys, tree, List.of(), "", null);
  }

  private PolicyBlock(
      PolicyKeys keys,
      SettingTree tree,
      List<String> path,
      String shortPath,
      @Nullable String owner) {
    this.keys = keys;
    this.tree = tree;
    this.path = path;
    this.shortPath = shortPath;
    this.owner = owner;
  }

  static boolean isSameKey(String one, String other) {
    return one.replace("_", "").equalsIgnoreCase(other.replace("_", ""));
  }

  static Optional<SettingTree> entry(SettingTree mapping, String key) {
    return mapping.children().stream()
        .filter(entry -> isSameKey(entry.name(), key))
        .reduce((earlier, later) -> later);
  }

  Location location() {
    return tree.location();
  }

  boolean has(String key) {
    return entry(tree, key).isPresent();
  }

  /** Refuses other keys than these, as the vendors do: a misspelt one would leave a default. */
  PolicyBlock allowing(String... known) {
    if (tree.isList() || !tree.text().isBlank()) {
      throw new InputException(
          location(),
          what() + " must be a mapping of keys to values",
          "write its keys: " + String.join(", ", known));
    }
    for (SettingTree entry : tree.children()) {
      if (Arrays.stream(known).noneMatch(key -> isSameKey(key, entry.name()))) {
        throw new InputException(
            entry.location(),
            "'%s' is not a key of %s".formatted(entry.name(), what()),
            Spelling.suggest(entry.name(), List.of(known)));
      }
      SettingTree last = entry(tree, entry.name()).orElseThrow();
      if (!last.equals(entry)) {
        throw new InputException(
            last.location(),
            "'%s' is already set at line %s".formatted(last.name(), entry.location().line()),
            "keep one of the two");
      }
    }
    return this;
  }

  /** Returns the same mapping for one that the run does not use, whose values cannot be set. */
  PolicyBlock unused() {
    return new PolicyBlock(keys.withoutOverrides(), tree, path, shortPath, owner);
  }

  PolicyBlock about(String group) {
    return new PolicyBlock(keys, tree, path, shortPath, group);
  }

  /** Returns a nested mapping, which is empty if the file has none. */
  PolicyBlock block(String key) {
    return new PolicyBlock(keys, nested(key), longer(key), shortPath + key + ".", owner);
  }

  /** Returns one whose name is left out of the keys that are shown. */
  PolicyBlock wrapper(String key) {
    return new PolicyBlock(keys, nested(key), longer(key), shortPath, owner);
  }

  /** Returns a list's mappings. A key names one by its position from 0, or by its {@code Name}. */
  List<PolicyBlock> items(String key) {
    SettingTree list = nested(key);
    if (!list.isList() && !(list.children().isEmpty() && list.text().isBlank())) {
      throw new InputException(
          list.location(), "'" + key + "' must be a list", "put its items in [ ]");
    }
    Set<String> names = new HashSet<>();
    List<PolicyBlock> items = new ArrayList<>();
    for (SettingTree item : list.children()) {
      String position = Integer.toString(items.size());
      String name =
          entry(item, "Name")
              .map(SettingTree::text)
              .filter(
                  text ->
                      text.matches("[\\w-]*[a-zA-Z][\\w-]*")
                          && names.add(text.replace("_", "").toLowerCase(Locale.ROOT)))
              .orElse(position);
      items.add(
          new PolicyBlock(
              keys, item, longer(key, position, name), shortPath + key + "." + name + ".", owner));
    }
    return items;
  }

  /** Returns the key of {@code --set} for one of its values. */
  String key(String name) {
    return keys.key(owner, shortPath + name);
  }

  /** Returns a text that cannot be overridden. */
  Optional<String> label(String key) {
    return entry(tree, key).map(SettingTree::text);
  }

  Optional<Setting> find(String key) {
    return keys.override(key(key), longer(key), owner)
        .or(() -> entry(tree, key).map(YamlMapping::scalar));
  }

  Setting get(String key) {
    return find(key).orElseThrow(() -> missing(key));
  }

  /** Reads a number, which is required if there is no fallback. */
  double number(
      String key, PolicyValue.Unit unit, long least, long most, @Nullable Number fallback) {
    Setting stated = find(key).orElse(null);
    double value;
    if (stated != null) {
      value = parse(stated, unit, least, most);
    } else if (fallback != null) {
      value = fallback.doubleValue();
    } else {
      throw missing(key);
    }
    keys.values.add(new PolicyValue(key(key), unit, value, (double) least, (double) most));
    return value;
  }

  int nodes(String key, int least, @Nullable Integer fallback) {
    return (int) number(key, PolicyValue.Unit.NODES, least, InputLimits.NODES, fallback);
  }

  long timeMs(String key, long leastSeconds, long mostSeconds, @Nullable Integer fallbackSeconds) {
    return Math.round(
        1000 * number(key, PolicyValue.Unit.SECONDS, leastSeconds, mostSeconds, fallbackSeconds));
  }

  <E extends Enum<E>> E choice(String key, Class<E> type, @Nullable E fallback) {
    Setting stated = find(key).orElse(null);
    if (stated == null) {
      return Optional.ofNullable(fallback).orElseThrow(() -> missing(key));
    }
    List<E> all = List.of(type.getEnumConstants());
    return all.stream()
        .filter(each -> isSameKey(each.name(), stated.value()))
        .findFirst()
        .orElseThrow(
            () ->
                stated.invalid(
                    "is not known",
                    Spelling.suggest(stated.value(), all.stream().map(Enum::name).toList())));
  }

  /** Refuses a lower bound that is above the upper one. */
  void checkOrder(String leastKey, int least, String mostKey, int most) {
    if (least > most) {
      Location at =
          Stream.of(mostKey, leastKey)
              .flatMap(key -> find(key).stream())
              .map(Setting::location)
              .min(Comparator.comparing(each -> each.file().equals(location().file())))
              .orElse(location());
      throw new InputException(
          at,
          "%s%s (%s) is above %s (%s)".formatted(shortPath, leastKey, least, mostKey, most),
          "lower the first or raise the second");
    }
  }

  private static double parse(Setting stated, PolicyValue.Unit unit, long least, long most) {
    return switch (unit) {
      case NODES, WHOLE -> (double) Amounts.whole(stated, least, most);
      case REAL -> Amounts.number(stated, least, most);
      case SECONDS -> seconds(stated, least, most);
    };
  }

  private static double seconds(Setting time, long least, long most) {
    double seconds =
        time.value().matches("-?[0-9.]+") ? time.asDouble() : (double) Units.parseMs(time) / 1000;
    if (seconds < (double) least || seconds > (double) most) {
      throw time.invalid("is out of range", "write from %s to %s seconds".formatted(least, most));
    }
    return seconds;
  }

  private SettingTree nested(String key) {
    return entry(tree, key).orElse(Trees.branch(key, List.of(), location()));
  }

  private List<String> longer(String... names) {
    return Stream.concat(path.stream(), Arrays.stream(names)).toList();
  }

  private String what() {
    return path.isEmpty() ? "the policy" : "'" + path.get(path.size() - 1) + "'";
  }

  private InputException missing(String key) {
    return new InputException(location(), what() + " needs '" + key + "'", "add it with its value");
  }
}
