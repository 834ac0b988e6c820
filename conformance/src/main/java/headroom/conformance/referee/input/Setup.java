package headroom.conformance.referee.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The contents of scenario.yaml.
 *
 * @param steps in the order in which they happen
 * @param scaled whether a policy or the loss of spot nodes changes nodes, which no step says yet
 */
public record Setup(
    String scheduler,
    String hadoop,
    List<Path> config,
    Map<String, String> overrides,
    List<Machine> machines,
    List<NodeStep> steps,
    boolean scaled,
    List<String> nonExclusiveLabels,
    Path workload,
    long sampleMs,
    long untilMs,
    boolean contention) {
  public static final long NEVER = Long.MAX_VALUE;

  private static final YAMLMapper YAML = new YAMLMapper();

  /** One node; its label is null in the default partition. */
  public record Machine(
      String name, Amount size, @Nullable String label, long joinMs, long leaveMs, long drainMs) {}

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
    List<Machine> machines = machines(yaml.required("nodes"));
    return new Setup(
        yaml.required("scheduler").asText(),
        yaml.path("hadoop").asText("3.5"),
        texts(yaml.path("config")).stream().map(home::resolveSibling).toList(),
        overrides,
        machines,
        steps(machines),
        yaml.has("autoscaling") || yaml.required("nodes").findValue("spot") != null,
        texts(yaml.path("non_exclusive_labels")),
        home.resolveSibling(yaml.required("workload").asText()),
        sampleMs,
        timeMs(yaml, "until", NEVER),
        !yaml.path("contention").asText().matches("off|false"));
  }

  /** Returns the same with the nodes, the steps and the end of a run that has been simulated. */
  public Setup following(List<Machine> all, List<NodeStep> taken, long endMs) {
    return new Setup(
        scheduler,
        hadoop,
        config,
        overrides,
        all,
        taken,
        scaled,
        nonExclusiveLabels,
        workload,
        sampleMs,
        endMs,
        contention);
  }

  private static List<NodeStep> steps(List<Machine> machines) {
    List<NodeStep> steps = new ArrayList<>();
    for (int node = 0; node < machines.size(); node++) {
      Machine machine = machines.get(node);
      steps.add(new NodeStep(machine.joinMs, NodeStep.Kind.JOIN, node, NEVER));
      if (machine.leaveMs != NEVER) {
        NodeStep.Kind kind = machine.drainMs == NEVER ? NodeStep.Kind.REMOVE : NodeStep.Kind.DRAIN;
        steps.add(new NodeStep(machine.leaveMs, kind, node, machine.drainMs));
      }
    }
    steps.sort(
        Comparator.comparingLong(NodeStep::timeMs)
            .thenComparing(step -> step.kind() == NodeStep.Kind.JOIN));
    return steps;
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
            new Machine(
                name + "-" + i,
                size,
                group.path("label").textValue(),
                joinMs,
                leaveMs,
                timeMs(group, "drain", NEVER)));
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
