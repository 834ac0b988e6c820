package headroom.engine.cluster;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;

/** Hears of the changes to a {@link Cluster} that concern results. */
public interface ClusterListener {
  /** Its first pending request, or its wait tag, may have changed. */
  void waitChanged(App app);

  default void containerOpened(Container container) {}

  /** It must do all its work again. */
  default void workDiscarded(App app) {}

  /** It has ended, or the run has. */
  void containerClosed(Container container);

  /** It has finished, failed or been rejected, or the run has ended. */
  void appClosed(App app);

  /** A node has taken a step in its life. If it has left, its containers have yet to end. */
  default void nodeChanged(Node node, NodeState before, NodeChange change) {}
}
