package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.planner.run.RunSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One variant of a comparison.
 *
 * @param keys what sets it apart: its scenario if there are several, then each varied key
 */
public record Variant(Map<String, String> keys, RunSpec spec) {
  static final String SCENARIO = "scenario";

  /** Returns each scenario under each combination of the axes' values. */
  public static List<Variant> of(List<RunSpec> scenarios, List<Vary> axes) {
    List<Variant> variants = new ArrayList<>();
    List<String> names = scenarioNames(scenarios);
    for (int i = 0; i < scenarios.size(); i++) {
      for (Map<String, String> values : Vary.product(axes)) {
        Map<String, String> keys = new LinkedHashMap<>();
        if (scenarios.size() > 1 || axes.isEmpty()) {
          keys.put(SCENARIO, names.get(i));
        }
        keys.putAll(values);
        variants.add(new Variant(keys, scenarios.get(i).with(values, "--vary")));
      }
    }
    return variants;
  }

  /** Returns a short name: "calculator=dominant, nodes.worker.count=80". */
  public String label() {
    return label(keys);
  }

  Map<String, String> keysWithoutSeed() {
    Map<String, String> others = new LinkedHashMap<>(keys);
    others.remove(ConfidenceInterval.SEED);
    return others;
  }

  static String label(Map<String, String> keys) {
    return keys.entrySet().stream()
        .map(
            key ->
                key.getKey().equals(SCENARIO)
                    ? key.getValue()
                    : key.getKey().replaceFirst("^yarn\\.scheduler\\.(capacity\\.)?", "")
                        + "="
                        + key.getValue())
        .collect(Collectors.joining(", "));
  }

  /** Names the scenarios by the shortest ends of their paths that tell them apart. */
  private static List<String> scenarioNames(List<RunSpec> scenarios) {
    List<Path> paths =
        scenarios.stream()
            .map(spec -> Objects.requireNonNull(spec.path()).toAbsolutePath().normalize())
            .toList();
    if (Set.copyOf(paths).size() < paths.size()) {
      throw new InputException(
          Location.of("compare"), "a scenario is named twice", "name each scenario once");
    }
    for (int parts = 1; ; parts++) {
      List<String> names = new ArrayList<>();
      for (Path path : paths) {
        names.add(
            path.subpath(Math.max(0, path.getNameCount() - parts), path.getNameCount())
                .toString()
                .replace('\\', '/'));
      }
      if (Set.copyOf(names).size() == names.size()
          || parts > paths.stream().mapToInt(Path::getNameCount).max().orElse(0)) {
        return names;
      }
    }
  }
}
