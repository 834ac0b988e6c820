package headroom.engine.nodes;

/** Where a node is in its life. After it has left, a new machine may take its name and number. */
public enum NodeState {
  ABSENT,
  /** It has been ordered, and the scheduler does not know it yet. */
  STARTING,
  RUNNING,
  /** It is being decommissioned gracefully. */
  DRAINING;

  /** Returns whether the scheduler knows the node. */
  public boolean isPresent() {
    return this == RUNNING || this == DRAINING;
  }
}
