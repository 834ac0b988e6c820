package headroom.engine.results;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;

/**
 * A step in a node's life.
 *
 * @param node of which another thread may read only the number, name, group and partition
 * @param before its state until now
 */
public record NodeEvent(long timeMs, Node node, NodeState before, NodeChange change) {
  public NodeState after() {
    return change.state();
  }

  /** Returns 1 if the scheduler gains the node, -1 if it loses it, and else 0. */
  public int changeInPresentNodes() {
    return (after().isPresent() ? 1 : 0) - (before.isPresent() ? 1 : 0);
  }
}
