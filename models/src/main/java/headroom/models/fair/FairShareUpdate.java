package headroom.models.fair;

import headroom.engine.resources.MutableResources;
import headroom.models.fair.queues.FairContext;
import headroom.models.fair.queues.FairQueues;

/** Hadoop's periodic update of demand and fair shares, for what has changed since the last. */
final class FairShareUpdate {
  private final FairContext context;
  private final FairQueues queues;
  private final boolean redoAll;
  private final MutableResources change;
  private boolean totalChanged;

  /** With {@code redoAll}, each update trusts nothing that an earlier one has worked out. */
  FairShareUpdate(FairContext context, FairQueues queues, boolean redoAll) {
    this.context = context;
    this.queues = queues;
    this.redoAll = redoAll;
    change = new MutableResources(context.types);
  }

  /** Returns whether the next update could change anything. */
  boolean areDue() {
    return redoAll
        || totalChanged
        || !context.staleDemands.isEmpty()
        || queues.root.sharesStaleBelow;
  }

  /** Notes a change of a node's size, which unlike a new node causes no update of its own. */
  void totalChanged() {
    totalChanged = true;
  }

  void run(boolean nodesChanged) {
    queues.settle();
    if (!context.staleDemands.isEmpty()) {
      context.cluster.schedulerStateChanged();
    }
    if (redoAll) {
      queues.root.refresh();
    }
    if (nodesChanged || totalChanged) {
      totalChanged = false;
      queues.root.fairShare.set(context.total);
      // A maximum that is a percentage cuts the demand anew.
      queues.leaves.forEach(leaf -> leaf.addDemand(context.zero));
    }
    for (int i = 0; i < context.staleDemands.size(); i++) {
      context.staleDemands.get(i).updateDemand(change);
    }
    context.staleDemands.clear();
    if (queues.root.sharesStaleBelow) {
      queues.root.divideShare();
    }
  }
}
