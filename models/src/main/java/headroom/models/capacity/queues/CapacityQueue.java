package headroom.models.capacity.queues;

import static headroom.models.capacity.queues.CapacityContext.DEFAULT_PARTITION;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.models.admission.RunningAppLimit;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueProperty;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parent or leaf queue during a run, with its state in each partition. */
public sealed class CapacityQueue permits CapacityLeaf {
  public final CapacityContext context;
  public final QueueConfig config;
  public final @Nullable CapacityQueue parent;
  public final List<CapacityQueue> children = new ArrayList<>();
  public final QueuePartitionState[] states;

  public final RunningAppLimit<CapacityAttempt> parallelApps;

  CapacityQueue(CapacityContext context, QueueConfig config, @Nullable CapacityQueue parent) {
    this.context = context;
    this.config = config;
    this.parent = parent;
    parallelApps =
        new RunningAppLimit<>(
            "queue " + config.path,
            config.maxParallelApps,
            config.source(QueueProperty.MAX_PARALLEL_APPS),
            parent == null ? null : parent.parallelApps,
            !config.isLeaf());
    states = new QueuePartitionState[context.partitions];
    for (Partition partition : context.topology.partitions()) {
      QueuePartitionState above = parent == null ? null : parent.states[partition.number()];
      states[partition.number()] =
          config.isLeaf()
              ? new LeafPartitionState(this, partition, above)
              : new QueuePartitionState(this, partition, above);
    }
  }

  /** Counts a request that opens or closes, here and in all ancestors. */
  final void countAsks(Partition partition, int change) {
    for (CapacityQueue queue = this; queue != null; queue = queue.parent) {
      QueuePartitionState own = queue.states[partition.number()];
      own.asks += change;
      if (own.asks == 0 || own.asks == change) {
        queue.demandChanged(partition);
      }
    }
    context.filter.countAsks(partition, change);
  }

  /** Follows a change of the cluster or of the tree, within the limit that its parent leaves it. */
  void resize(Resources limit) {
    for (QueuePartitionState own : states) {
      own.resize();
    }
    QueuePartitionState own = states[DEFAULT_PARTITION];
    Resources available = context.limitOfParent(limit, own.maximum).minus(own.used);
    for (CapacityQueue child : children) {
      child.resize(
          context.limitOfChild(
              available.plus(child.states[DEFAULT_PARTITION].used),
              child.config.share(own.partition).maximum()));
    }
  }

  private void demandChanged(Partition partition) {
    states[partition.number()].moved();
    if (partition.number() == DEFAULT_PARTITION) {
      for (int i = 0; i < context.lendingPartitions.size(); i++) {
        states[context.lendingPartitions.get(i).number()].moved();
      }
    }
  }
}
