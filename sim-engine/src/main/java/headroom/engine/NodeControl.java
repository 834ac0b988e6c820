package headroom.engine;

import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;

/** Records a controller's changes in the cluster, and tells the scheduler. */
record NodeControl(Cluster cluster, Scheduler scheduler) implements ClusterControl {
  @Override
  public void order(Node node) {
    cluster.change(node, NodeChange.ORDERED);
  }

  @Override
  public void join(Node node) {
    if (node.state() == NodeState.ABSENT) {
      order(node);
    }
    cluster.change(node, NodeChange.JOINED);
    scheduler.nodeJoined(node);
  }

  @Override
  public void drain(Node node, long timeoutMs) {
    cluster.drain(node, timeoutMs);
    scheduler.nodeDraining(node);
  }

  @Override
  public void cancelDrain(Node node) {
    boolean hadShrunk = !node.capacity().equals(node.fullCapacity());
    cluster.change(node, NodeChange.RETURNED);
    scheduler.nodeReturned(node, hadShrunk);
  }

  @Override
  public void remove(Node node) {
    leave(node, NodeChange.REMOVED);
  }

  @Override
  public void reclaim(Node node) {
    leave(node, NodeChange.RECLAIMED);
  }

  private void leave(Node node, NodeChange how) {
    boolean wasPresent = node.present();
    cluster.change(node, how);
    if (wasPresent) {
      scheduler.nodeLeft(node);
    }
  }
}
