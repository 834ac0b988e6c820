package headroom.models.capacity.queues;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueTree;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The queues of a run, kept in step with the configured tree as it grows, shrinks and resizes. */
public final class CapacityQueues implements QueueTree.TreeListener {
  public final CapacityQueue root;

  public final CapacityContext context;
  public final QueueTree tree;

  private final Map<QueueConfig, CapacityQueue> byConfig = new HashMap<>();
  private final NavigableMap<String, CapacityLeaf> leavesByPath = new TreeMap<>();
  private boolean resizeDue = true;

  public CapacityQueues(CapacityContext context, QueueTree tree) {
    this.context = context;
    this.tree = tree;

    root = new CapacityQueue(context, tree.root, null);
    byConfig.put(tree.root, root);
    tree.queues().forEach(this::queueAdded);
    tree.listen(this);
  }

  CapacityQueue of(QueueConfig config) {
    return Objects.requireNonNull(byConfig.get(config));
  }

  /** Returns what a queue holds on the nodes of a partition, reservations included. */
  public Resources used(QueueConfig config, Partition partition) {
    return of(config).states[partition.number()].used;
  }

  public CapacityLeaf leaf(QueueConfig config) {
    return (CapacityLeaf) of(config);
  }

  /** Returns the leaves by path. */
  public Collection<CapacityLeaf> leaves() {
    return leavesByPath.values();
  }

  /**
   * Follows a node that joins or leaves. While no application is live, one resize does for many.
   */
  public void clusterChanged() {
    tree.clusterChanged();
    resizeDue = true;
    if (context.cluster.liveApps() > 0) {
      // Hadoop does it for the node and again for its labels; the second pass can activate more.
      resized(tree.root);
      resizeIfDue();
    }
  }

  public void resizeIfDue() {
    if (resizeDue) {
      resizeDue = false;
      resized(tree.root);
    }
  }

  @Override
  public void queueAdded(QueueConfig config) {
    QueueConfig parentConfig = config.parent;
    if (parentConfig == null) {
      return;
    }
    CapacityQueue parent = of(parentConfig);
    CapacityQueue queue =
        config.isLeaf()
            ? new CapacityLeaf(context, config, parent)
            : new CapacityQueue(context, config, parent);
    parent.children.add(queue);
    byConfig.put(config, queue);
    if (queue instanceof CapacityLeaf leaf) {
      leavesByPath.put(config.path, leaf);
    }
  }

  @Override
  public void queueRemoved(QueueConfig config) {
    CapacityQueue queue = of(config);
    Objects.requireNonNull(queue.parent).children.remove(queue);
    byConfig.remove(config);
    queue.parallelApps.detach();
    leavesByPath.remove(config.path);
  }

  @Override
  public void leafStarted(QueueConfig config) {
    leaf(config).start();
    context.cluster.schedulerStateChanged();
  }

  @Override
  public void resized(QueueConfig top) {
    of(top).resize(context.topology.total());
    context.cluster.schedulerStateChanged();
  }
}
