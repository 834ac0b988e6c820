package headroom.conformance.referee.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The contents of scenario.yaml. */
public record Setup(
    String scheduler,
    String hadoop,
    List<Path> config,
    Map<String, String> overrides,
    List<Machine> machines,
    List<String> nonExclusiveLabels,
    Path workload,
    long sampleMs,
    long untilMs,
    boolean contention) {
  public static final long NEVER = Long.MAX_VALUE;

  private static final YAMLMapper YAML = new YAMLMapper();

  /** One node; its label is null in the default partition. */
  public record Machine(
      String name, Amount size, @Nullable String label, long joinMs, long leaveMs) {}

  public static Setup read(Path file) throws IOException {
    JsonNode yaml = YAML.readTree(Files.readString(file));
    Path home = file.toAbsolutePath();
    long sampleMs = timeMs(yaml, "sample", 10_000);
    if (sampleMs < 1) {
      throw new IllegalArgumentException("sample must be 1ms or more");
    }
    Map<String, String> overrides = new LinkedHashMap<>();
    yaml.path("set")
        .properties()
        .forEach(set -> overrides.put(set.getKey(), set.getValue().asText()));
    return new Setup(
        yaml.required("scheduler").asText(),
        yaml.path("hadoop").asText("3.5"),
        texts(yaml.path("config")).stream().map(home::resolveSibling).toList(),
        overrides,
        machines(yaml.required("nodes")),
        texts(yaml.path("non_exclusive_labels")),
        home.resolveSibling(yaml.required("workload").asText()),
        sampleMs,
        timeMs(yaml, "until", NEVER),
        !yaml.path("contention").asText().matches("off|false"));
  }

  private static List<Machine> machines(JsonNode groups) {
    List<Machine> machines = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (JsonNode group : groups) {
      String name = group.required("name").asText();
      Amount size = Amount.of(Quantities.mebibytes(group.required("memory").asText()), group);
      long joinMs = timeMs(group, "join", 0);
      long leaveMs = timeMs(group, "leave", NEVER);
      if (!names.add(name) || leaveMs <= joinMs) {
        throw new IllegalArgumentException(
            name + " needs its own name, and to leave after it joins");
      }
      for (int i = 0; i < group.path("count").asInt(1); i++) {
        machines.add(
            new Machine(name + "-" + i, size, group.path("label").textValue(), joinMs, leaveMs));
      }
    }
    return machines;
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private static long timeMs(JsonNode holder, String key, long fallbackMs) {
    return holder.hasNonNull(key) ? Quantities.millis(holder.get(key).asText()) : fallbackMs;
  }
}
