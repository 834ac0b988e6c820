package headroom.engine.nodes;

import java.util.Locale;

/** A step in a node's life. Each life begins with {@link #ORDERED}. */
public enum NodeChange {
  ORDERED(NodeState.STARTING),
  JOINED(NodeState.RUNNING),
  DRAINING(NodeState.DRAINING),
  /** Its drain was cancelled. */
  RETURNED(NodeState.RUNNING),
  /** The scheduler released it, as its work had ended or its drain had timed out. */
  DRAINED(NodeState.ABSENT),
  /** It was taken away without waiting, or its order was cancelled. */
  REMOVED(NodeState.ABSENT),
  /** The vendor took a spot node back. */
  RECLAIMED(NodeState.ABSENT);

  private final NodeState state;

  NodeChange(NodeState state) {
    this.state = state;
  }

  /** Returns the state in which it leaves the node. */
  public NodeState state() {
    return state;
  }

  /** Returns the word that stands in the tables. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
