package headroom.planner.advise;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Values for keys as {@code --set} takes them.
 *
 * @param reasons what each part is meant to relieve
 */
public record Proposal(SortedMap<String, String> values, List<String> reasons) {
  static final Proposal NONE = new Proposal(new TreeMap<>(), List.of());

  private static final String NODES = "nodes.";

  static Proposal of(Map<String, String> values, String reason) {
    return new Proposal(new TreeMap<>(values), List.of(reason));
  }

  /** Returns both changes in one. Where they set the same key, the other wins. */
  Proposal and(Proposal other) {
    SortedMap<String, String> both = new TreeMap<>(values);
    both.putAll(other.values);
    return new Proposal(
        both, Stream.concat(reasons.stream(), other.reasons.stream()).distinct().toList());
  }

  /** Returns the part that is the scheduler's own settings. */
  public SortedMap<String, String> settings() {
    SortedMap<String, String> settings = new TreeMap<>(values);
    settings.keySet().removeIf(key -> key.startsWith(NODES));
    return settings;
  }

  /** Returns the part that changes nodes: by group, then by field. */
  public SortedMap<String, SortedMap<String, Long>> nodes() {
    SortedMap<String, SortedMap<String, Long>> groups = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(NODES)) {
            int dot = key.lastIndexOf('.');
            groups
                .computeIfAbsent(key.substring(NODES.length(), dot), group -> new TreeMap<>())
                .put(key.substring(dot + 1), Long.valueOf(value));
          }
        });
    return groups;
  }

  public String text() {
    return values.entrySet().stream().map(Object::toString).collect(Collectors.joining(" with "));
  }
}
