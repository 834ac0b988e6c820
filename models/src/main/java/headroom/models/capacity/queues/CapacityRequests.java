package headroom.models.capacity.queues;

import headroom.engine.cluster.Request;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.models.apps.ContainerKind;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.release.ReleaseSetting;
import headroom.models.yarn.AllocationBounds;
import headroom.models.yarn.Refusal;
import org.jspecify.annotations.Nullable;

/** Checks and rounds requests, as the ResourceManager does before the scheduler sees them. */
public final class CapacityRequests {
  /**
   * A master's request as it was checked at submission.
   *
   * @param labelled false if its queue did not exist then, so that no default label applied
   */
  public record CheckedMaster(Request request, boolean labelled) {}

  private final CapacityContext context;
  private final boolean queuesLimitTasks;

  private @Nullable Resources clusterMaximum;

  CapacityRequests(CapacityContext context) {
    this.context = context;
    queuesLimitTasks = context.settings.release().has(ReleaseSetting.QUEUE_MAXIMUM_FOR_TASKS);
  }

  public void clusterChanged() {
    clusterMaximum = null;
  }

  public CheckedMaster master(AppSpec app, @Nullable QueueConfig queue) throws Refusal {
    MasterSpec master = app.master();
    String label =
        master.label() == null || master.label().isEmpty()
            ? context.settings.defaultMasterLabel()
            : master.label();
    Resources maximum = maximum(queue);
    try {
      Partition partition = partition(label.isEmpty() ? null : label, queue);
      Resources size = round(checked(app, master.size(), maximum), maximum);
      return new CheckedMaster(
          new Request(Request.MASTER, "AM", size, master.size(), partition),
          queue != null || !label.isEmpty());
    } catch (Refusal refusal) {
      throw new Refusal("its master " + refusal.getMessage());
    }
  }

  Request container(AppSpec app, ContainerKind kind, QueueConfig leaf) throws Refusal {
    Partition partition = partition(kind.label(), leaf);
    Resources size =
        round(checked(app, kind.size(), maximum(queuesLimitTasks ? leaf : null)), clusterMaximum());
    return new Request(kind.number(), kind.name(), size, kind.size(), partition);
  }

  /** Rounds a master's request again, as each attempt does. It can only shrink. */
  Request forAttempt(Request master, Partition partition) {
    return new Request(
        master.kind(),
        master.name(),
        round(master.size(), clusterMaximum()),
        master.requested(),
        partition);
  }

  /** Returns the partition of a label or, for none, the queue's default. */
  public Partition partition(@Nullable String asked, @Nullable QueueConfig queue) throws Refusal {
    String label = asked == null && queue != null ? queue.defaultLabel() : asked;
    if (label == null || label.isEmpty()) {
      return context.topology.defaultPartition();
    }
    Partition partition = context.topology.findPartition(label);
    if (partition == null) {
      throw new Refusal("asks for the label '" + label + "', which no node has");
    }
    if (queue != null && !queue.canAccess(partition)) {
      throw new Refusal(
          "asks for the label '"
              + label
              + "', which is not among the accessible-node-labels of "
              + queue.path);
    }
    return partition;
  }

  private Resources checked(AppSpec app, Size written, Resources maximum) throws Refusal {
    Resources asked = context.topology.types().convert(written, app.location());
    AllocationBounds.check(asked, maximum, context.topology.types());
    return asked;
  }

  private Resources round(Resources asked, Resources maximum) {
    return context.calculator.normalize(asked, context.minimum, maximum, context.minimum);
  }

  private Resources maximum(@Nullable QueueConfig queue) {
    return queue != null && queue.isLeaf()
        ? queue.maximumAllocation.min(clusterMaximum())
        : clusterMaximum();
  }

  private Resources clusterMaximum() {
    if (clusterMaximum == null) {
      clusterMaximum =
          AllocationBounds.capByNodes(
              context.yarn.settings().maximumAllocation(), context.topology);
    }
    return clusterMaximum;
  }
}
