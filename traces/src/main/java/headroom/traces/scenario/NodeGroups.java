package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Units;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import headroom.traces.io.InputLimits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a scenario's {@code nodes}. */
final class NodeGroups {
  static final List<String> KEYS =
      List.of("name", "count", "memory", "vcores", "resources", "label", "join", "leave");

  private NodeGroups() {}

  static List<NodeGroup> read(Block scenario) {
    Map<String, NodeGroup> byName = new LinkedHashMap<>();
    long nodes = 0;
    for (SettingTree item : scenario.items("nodes")) {
      NodeGroup group = group(new Block(item, "a node group", KEYS));
      NodeGroup earlier = byName.put(group.name(), group);
      if (earlier != null) {
        throw new InputException(
            group.location(),
            "the node group '" + group.name() + "' is already at " + earlier.location(),
            "give each group a name of its own");
      }
      nodes += group.count();
      if (nodes > InputLimits.NODES) {
        throw InputLimits.exceeded(group.location(), InputLimits.NODES, "nodes");
      }
    }
    if (byName.isEmpty()) {
      throw new InputException(
          scenario.location(),
          "a scenario needs 'nodes'",
          "add nodes: [{name: worker, count: 10, memory: 64GiB, vcores: 16}]");
    }
    return List.copyOf(byName.values());
  }

  private static NodeGroup group(Block group) {
    long joinMs = group.find("join").map(Amounts::timeMs).orElse(0L);
    long leaveMs = group.find("leave").map(Amounts::timeMs).orElse(Scenario.NEVER);
    if (leaveMs <= joinMs) {
      throw group
          .get("leave")
          .invalid(
              "is not later than join (" + Units.formatMs(joinMs) + ")",
              "let the nodes leave after they join");
    }
    return new NodeGroup(
        group.get("name").value(),
        group
            .find("count")
            .map(count -> (int) Amounts.whole(count, 0, InputLimits.NODES))
            .orElse(1),
        Amounts.size(group),
        group.find("label").map(Setting::value).orElse(""),
        joinMs,
        leaveMs,
        group.location());
  }
}
