package headroom.engine;

import headroom.engine.nodes.Node;

/** The changes that a {@link Controller} can make. The scheduler hears of each at once. */
public interface ClusterControl {
  /** Orders an absent node, which is paid for from now on. */
  void order(Node node);

  /** Adds a node that is not present. One that was not ordered is so now. */
  void join(Node node);

  /**
   * Decommissions a running node gracefully. The scheduler releases it when its work has ended, or
   * after the timeout, which may be {@link Scenario#NEVER}.
   */
  void drain(Node node, long timeoutMs);

  /** Puts a draining node back in service. */
  void cancelDrain(Node node);

  /** Removes a node, or cancels its order. The containers on it are lost. */
  void remove(Node node);

  /** Removes a spot node that its vendor takes back. */
  void reclaim(Node node);
}
