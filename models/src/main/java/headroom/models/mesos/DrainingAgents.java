package headroom.models.mesos;

import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Agents that are offered no more. Each leaves when it is empty, or at its timeout. */
final class DrainingAgents {
  private final Cluster cluster;
  private final Map<Node, Long> deadlinesMs = new LinkedHashMap<>();
  private long nextDeadlineMs = Scenario.NEVER;
  private long seenVersion = -1;

  DrainingAgents(Cluster cluster) {
    this.cluster = cluster;
  }

  void add(Node node) {
    long timeoutMs = node.drainTimeoutMs();
    deadlinesMs.put(node, timeoutMs == Scenario.NEVER ? timeoutMs : cluster.nowMs() + timeoutMs);
  }

  void remove(Node node) {
    deadlinesMs.remove(node);
  }

  long nextDeadlineMs() {
    return nextDeadlineMs;
  }

  /** Returns those that may leave now. The others shrink to what they hold, for the tables. */
  List<Node> findDrained() {
    if (deadlinesMs.isEmpty()) {
      nextDeadlineMs = Scenario.NEVER;
      return List.of();
    }
    if (cluster.version() == seenVersion && cluster.nowMs() < nextDeadlineMs) {
      return List.of();
    }
    List<Node> drained = new ArrayList<>();
    nextDeadlineMs = Scenario.NEVER;
    deadlinesMs.forEach(
        (node, deadlineMs) -> {
          if (deadlineMs <= cluster.nowMs() || cluster.containersOn(node).isEmpty()) {
            drained.add(node);
          } else {
            nextDeadlineMs = Math.min(nextDeadlineMs, deadlineMs);
            if (!node.free().isZero()) {
              cluster.resize(node, node.allocated());
            }
          }
        });
    seenVersion = cluster.version();
    return drained;
  }
}
