package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.YamlMapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a scenario's {@code nodes}. */
final class NodeGroups {
  static final List<String> KEYS =
      List.of(
          "name",
          "count",
          "memory",
          "vcores",
          "cores",
          "resources",
          "label",
          "join",
          "leave",
          "drain",
          "price",
          "spot");

  private static final long HIGHEST_PRICE = 1_000_000_000;

  private NodeGroups() {}

  static List<NodeGroup> read(YamlMapping scenario) {
    List<NodeGroup> groups = new ArrayList<>();
    long nodes = 0;
    for (YamlMapping group : YamlMapping.listOf(scenario.items("nodes"), "node group", KEYS)) {
      long count = group.find("count").map(n -> Amounts.whole(n, 0, InputLimits.NODES)).orElse(1L);
      nodes += count;
      InputLimits.check(nodes, InputLimits.NODES, "nodes", group.location());
      groups.add(group(group, (int) count));
    }
    if (groups.isEmpty()) {
      String remedy = "add nodes: [{name: worker, count: 10, memory: 64GiB, vcores: 16}]";
      throw new InputException(scenario.location(), "a scenario needs 'nodes'", remedy);
    }
    return List.copyOf(groups);
  }

  private static NodeGroup group(YamlMapping group, int count) {
    long joinMs = group.find("join").map(Amounts::timeMs).orElse(0L);
    long leaveMs = group.find("leave").map(Amounts::timeMs).orElse(Scenario.NEVER);
    if (leaveMs <= joinMs) {
      String problem = "is not later than join (" + Units.formatMs(joinMs) + ")";
      throw group.get("leave").invalid(problem, "let the nodes leave after they join");
    }
    String name = group.get("name").value();
    String label = group.find("label").map(Setting::value).orElse("");
    return new NodeGroup(
        name,
        count,
        Amounts.size(group),
        Amounts.milliCores(group),
        label,
        joinMs,
        leaveMs,
        drainMs(group, leaveMs),
        group.find("price").map(price -> Amounts.number(price, 0, HIGHEST_PRICE)).orElse(null),
        SpotBlock.read(group),
        group.location());
  }

  private static @Nullable Long drainMs(YamlMapping group, long leaveMs) {
    Setting drain = group.find("drain").orElse(null);
    if (drain != null && leaveMs == Scenario.NEVER) {
      throw drain.invalid("needs 'leave'", "add leave: with the time at which the drain begins");
    }
    return drain == null ? null : Amounts.timeMs(drain);
  }
}
