package headroom.models.control;

import headroom.engine.ClusterControl;
import headroom.engine.Controller;
import headroom.engine.RunInput;
import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** Adds and removes nodes at the {@code join} and {@code leave} times of their groups. */
public final class ScheduledNodeChanges implements Controller {
  /**
   * Every run has this controller, since even the nodes that are there from the start must join.
   */
  public static final class Factory implements Controller.Factory {
    @Override
    public String name() {
      return "nodes";
    }

    @Override
    public Controller create(RunInput input, Cluster cluster, ClusterControl control) {
      return new ScheduledNodeChanges(cluster.topology().nodes(), control);
    }
  }

  private record Change(long timeMs, boolean joins, Node node) {}

  /** By time, removals first, then by node number. */
  private final Deque<Change> changes;

  private final ClusterControl control;

  ScheduledNodeChanges(List<Node> nodes, ClusterControl control) {
    this.control = control;

    List<Change> all = new ArrayList<>();
    for (Node node : nodes) {
      if (!node.isSpare()) {
        all.add(new Change(node.group().joinMs(), true, node));
      }
      // A spot node may have been replaced by then, so its pool lets it leave.
      if (!node.isSpare() && node.group().spot() == null) {
        all.add(new Change(node.group().leaveMs(), false, node));
      }
    }
    all.sort(Comparator.comparingLong(Change::timeMs).thenComparing(Change::joins));
    changes = new ArrayDeque<>(all);
  }

  @Override
  public long nextMs() {
    return changes.isEmpty() ? Scenario.NEVER : changes.element().timeMs;
  }

  @Override
  public void act() {
    for (long dueMs = nextMs(); nextMs() == dueMs; ) {
      Change change = changes.remove();
      Long drainMs = change.node.group().drainMs();
      if (change.joins) {
        control.join(change.node);
      } else if (drainMs != null) {
        control.drain(change.node, drainMs);
      } else {
        control.remove(change.node);
      }
    }
  }
}
