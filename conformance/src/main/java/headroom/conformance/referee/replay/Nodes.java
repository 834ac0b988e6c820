package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.NodeStep;
import headroom.conformance.referee.input.Setup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/** The nodes: when each joins, leaves and heartbeats. */
final class Nodes {
  /** A name and a phase, which one machine after another may have. */
  static final class Node {
    final int number;
    final Setup.Machine machine;

    /** Null while it is not present. */
    @Nullable NodeManager manager;

    Node(int number, Setup.Machine machine) {
      this.number = number;
      this.machine = machine;
    }

    NodeManager manager() {
      return Objects.requireNonNull(manager);
    }

    boolean present() {
      return manager != null;
    }
  }

  private final Deque<NodeStep> steps;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, Node> byName = new HashMap<>();
  private final int intervalMs;
  private final List<List<Node>> byPhase = new ArrayList<>();
  private final BitSet usedPhases = new BitSet();
  private final BitSet due = new BitSet();

  Nodes(Setup setup, Yarn yarn) {
    intervalMs = yarn.conf.getInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 1000);
    if (intervalMs < 1) {
      throw new IllegalArgumentException("the node heartbeat interval must be positive");
    }
    for (int phase = 0; phase < intervalMs; phase++) {
      byPhase.add(new ArrayList<>());
    }
    setup.machines().forEach(this::add);
    steps = new ArrayDeque<>(setup.steps());
  }

  private void add(Setup.Machine machine) {
    var node = new Node(nodes.size(), machine);
    nodes.add(node);
    byName.put(machine.name(), node);
    // Steps of the golden ratio spread any number of nodes evenly over the interval.
    int phase = (int) (node.number * 618_034L % 1_000_000 * intervalMs / 1_000_000);
    byPhase.get(phase).add(node);
    usedPhases.set(phase);
  }

  Node node(NodeId id) {
    return Objects.requireNonNull(byName.get(id.getHost()));
  }

  Node node(int number) {
    return nodes.get(number);
  }

  long nextChangeMs() {
    return steps.isEmpty() ? Setup.NEVER : steps.getFirst().timeMs();
  }

  NodeStep takeStep() {
    return steps.remove();
  }

  /** Returns the first time after now that is some node's phase. */
  long nextPhaseMs(long nowMs) {
    if (usedPhases.isEmpty()) {
      return Setup.NEVER;
    }
    int phase = (int) (nowMs % intervalMs);
    int next = usedPhases.nextSetBit(phase + 1);
    return nowMs - phase + (next < 0 ? intervalMs : next); // Node 0 has phase 0.
  }

  void markDue(Node node) {
    due.set(node.number);
  }

  void markPhaseDue(long nowMs) {
    for (Node node : byPhase.get((int) (nowMs % intervalMs))) {
      if (node.present()) {
        markDue(node);
      }
    }
  }

  /** Takes the lowest-numbered node that owes a heartbeat. */
  @Nullable Node pollDue() {
    int number = due.nextSetBit(0);
    if (number < 0) {
      return null;
    }
    due.clear(number);
    return nodes.get(number);
  }
}
