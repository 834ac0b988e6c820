package headroom.planner.advise;

import headroom.engine.conf.ConfKey;
import headroom.models.capacity.config.QueueProperties;
import headroom.planner.search.ChangeScope;
import headroom.traces.generate.ResizedTasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Values for keys as {@code --set} takes them.
 *
 * @param reasons what each part is meant to relieve
 */
public record ProposedChange(SortedMap<String, String> values, List<String> reasons) {
  static final ProposedChange NONE = new ProposedChange(new TreeMap<>(), List.of());

  private static final int SETTINGS_NAMED = 3;
  private static final String NODES = "nodes.";
  private static final Pattern MASTERS_SHARE =
      Pattern.compile(".*(maximum-am-resource-percent|[mM]axAMShare(Default)?)");
  private static final double SAFE_MASTERS_SHARE = 0.5;

  static ProposedChange of(Map<String, String> values, String reason) {
    return new ProposedChange(new TreeMap<>(values), List.of(reason));
  }

  /** Returns both changes in one. Where they set the same key, the other wins. */
  ProposedChange and(ProposedChange other) {
    SortedMap<String, String> both = new TreeMap<>(values);
    both.putAll(other.values);
    return new ProposedChange(
        both, Stream.concat(reasons.stream(), other.reasons.stream()).distinct().toList());
  }

  /** Returns the part that is the scheduler's own settings. */
  public SortedMap<String, String> settings() {
    SortedMap<String, String> settings = new TreeMap<>(values);
    settings.keySet().removeIf(key -> key.startsWith(NODES));
    return settings;
  }

  /** Returns whether it changes nodes, or the policy that orders them. */
  boolean costsNodes() {
    return ChangeScope.of(values) == ChangeScope.NODES;
  }

  /** Returns the part that changes nodes: by group, then by field. */
  public SortedMap<String, SortedMap<String, Number>> nodes() {
    SortedMap<String, SortedMap<String, Number>> groups = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(NODES)) {
            int dot = key.lastIndexOf('.');
            groups
                .computeIfAbsent(key.substring(NODES.length(), dot), group -> new TreeMap<>())
                .put(
                    key.substring(dot + 1),
                    value.contains(".")
                        ? (Number) Double.valueOf(value)
                        : (Number) Long.valueOf(value));
          }
        });
    return groups;
  }

  /** Returns the risks that a replay of one workload need not show. */
  List<String> cautions() {
    List<String> cautions = new ArrayList<>();
    if (values.entrySet().stream()
        .filter(entry -> MASTERS_SHARE.matcher(entry.getKey()).matches())
        .mapToDouble(entry -> Double.parseDouble(entry.getValue()))
        .anyMatch(share -> share > SAFE_MASTERS_SHARE || share < 0)) { // Fair reads -1 as no limit.
      cautions.add(
          "Take care: under a heavier load, masters could fill the queue and leave their tasks no room. Check it with --set growth=2.");
    }
    if (values.keySet().stream()
        .anyMatch(
            key ->
                key.equals(ResizedTasks.OPTION)
                    || key.endsWith(ConfKey.EXECUTOR_MEMORY.property()))) {
      cautions.add(
          "This holds provided that the tasks can live in the smaller size, which a replay cannot tell.");
    }
    return cautions;
  }

  /** Returns whether it sets a property of a queue of the Capacity Scheduler. */
  boolean touches(String queue) {
    return values.keySet().stream()
        .anyMatch(key -> key.startsWith(QueueProperties.PREFIX + queue + "."));
  }

  /** Returns it for a sentence, with the first few of its settings. */
  String brief() {
    String resize = values.get(ResizedTasks.OPTION);
    if (resize != null) {
      return ResizedTasks.inWords(resize);
    }
    return values.size() <= SETTINGS_NAMED ? text() : "a change of " + values.size() + " settings";
  }

  public String text() {
    return values.entrySet().stream().map(Object::toString).collect(Collectors.joining(" with "));
  }
}
