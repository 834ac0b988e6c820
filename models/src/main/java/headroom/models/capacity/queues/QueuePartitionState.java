package headroom.models.capacity.queues;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import headroom.models.capacity.config.QueueShare;
import headroom.models.order.Ranked;
import headroom.models.order.SortedArray;
import headroom.models.release.ReleaseRule;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * What one queue holds in one partition, and its place among its siblings. A parent keeps the
 * children that have demand in order, and moves those that changed when it is next visited.
 */
public sealed class QueuePartitionState extends Ranked permits LeafPartitionState {
  public final CapacityQueue queue;
  public final Partition partition;
  public final @Nullable QueuePartitionState parent;
  public final boolean accessible;

  /** Reservations count as used. */
  public final MutableResources used;

  public final MutableResources reserved;
  public int asks;
  public QueueShare share;

  /** A copy of the share's, because every search reads it. */
  public Resources maximum;

  /** Rises with every change, here or below, that can move a limit or what counts against it. */
  private long version;

  private boolean idleWhenFull;
  private int busyCandidates;

  private final SortedArray<QueuePartitionState> candidates =
      new SortedArray<>(QueuePartitionState::servedFirst);

  /** The children that have to find their place again. */
  private final Deque<QueuePartitionState> movedChildren = new ArrayDeque<>();

  private final Calculator calculator;
  private final int priority;

  private boolean capped;
  private boolean hasCapacity;

  private Resources usageBase;
  private boolean listed;
  private boolean moved;
  private float utilization;

  QueuePartitionState(
      CapacityQueue queue, Partition partition, @Nullable QueuePartitionState parent) {
    this.queue = queue;
    this.partition = partition;
    this.parent = parent;
    calculator = queue.context.calculator;
    accessible = queue.config.canAccess(partition);
    priority = queue.config.priority;

    takeShare();
    used = queue.context.newTotal();
    reserved = queue.context.newTotal();
  }

  /** Adds to what is used, here and in all ancestors. */
  final void use(Resources size, int sign) {
    for (QueuePartitionState state = this; state != null; state = state.parent) {
      state.used.add(size, sign);
      state.version++;
      if (state.listed) {
        state.moved();
      }
    }
  }

  final void reserve(Resources size, int sign) {
    for (QueuePartitionState state = this; state != null; state = state.parent) {
      state.reserved.add(size, sign);
      state.version++;
    }
  }

  public final long version() {
    return version;
  }

  final void limitsChanged() {
    for (QueuePartitionState state = this; state != null; state = state.parent) {
      state.version++;
    }
  }

  /** Returns whether its maximum is below the whole partition, and so can be a cause of waiting. */
  public final boolean isCapped() {
    return capped;
  }

  void resize() {
    unlist();
    takeShare();
    moved();
    limitsChanged();
  }

  /** Notes that its place among its siblings has to be found again. */
  final void moved() {
    if (!moved && parent != null) {
      moved = true;
      parent.movedChildren.push(this);
    }
  }

  /** Returns the children with demand for this partition, in the order in which they are served. */
  public final SortedArray<QueuePartitionState> childrenInOrder() {
    while (!movedChildren.isEmpty()) {
      movedChildren.pop().findPlace(candidates);
    }
    return candidates;
  }

  /** Returns whether a visit to this leaf is known to do nothing while its parent is full. */
  public final boolean isIdleWhenFull() {
    return idleWhenFull;
  }

  public final void setIdleWhenFull(boolean idle) {
    if (idle != idleWhenFull) {
      countAsBusy(-1);
      idleWhenFull = idle;
      countAsBusy(1);
    }
  }

  /** Returns how many of {@link #childrenInOrder} are worth a visit even while it is full. */
  public final int busyCandidates() {
    return busyCandidates;
  }

  /** Returns use over guarantee. */
  public final float usedCapacity() {
    return usedOver(usageBase);
  }

  private void takeShare() {
    share = queue.config.share(partition);

    maximum = share.maximum();
    capped = parent != null && !calculator.fitsIn(partition.total(), maximum);
    hasCapacity = share.absoluteCapacity() != 0;
    usageBase = calculator.max(partition.total(), share.usageBase(), queue.context.minimum);
  }

  /** A queue without a capacity is measured against the whole partition. */
  private void measure() {
    utilization = usedOver(hasCapacity ? usageBase : partition.total());
    rank = accessible && hasCapacity && priority == 0 ? utilization : Double.NaN;
  }

  private float usedOver(Resources base) {
    return partition.nodes() == 0 ? 0 : calculator.divide(partition.total(), used, base);
  }

  private void findPlace(SortedArray<QueuePartitionState> siblings) {
    moved = false;
    if (asks == 0
        && (partition.exclusive() || queue.states[CapacityContext.DEFAULT_PARTITION].asks == 0)) {
      unlist();
    } else if (listed) {
      int place = siblings.indexOf(this);
      measure();
      siblings.reposition(place);
    } else {
      listed = true;
      countAsBusy(1);
      measure();
      siblings.add(this);
    }
  }

  private void unlist() {
    if (listed && parent != null) {
      countAsBusy(-1);
      listed = false;
      parent.candidates.remove(this);
    }
  }

  private void countAsBusy(int sign) {
    if (listed && !idleWhenFull && parent != null) {
      parent.busyCandidates += sign;
    }
  }

  /** Mirrors Hadoop's {@code PriorityUtilizationQueueOrderingPolicy}. */
  private static int servedFirst(QueuePartitionState a, QueuePartitionState b) {
    if (a.accessible != b.accessible) {
      return a.accessible ? -1 : 1;
    }
    if (a.hasCapacity != b.hasCapacity) {
      return a.hasCapacity ? -1 : 1;
    }
    if (a.priority != b.priority && (a.utilization < 1) == (b.utilization < 1)) {
      return Integer.compare(b.priority, a.priority);
    }
    int byUtilization = Float.compare(a.utilization, b.utilization);
    return byUtilization != 0 ? byUtilization : largerFirst(a, b);
  }

  private static int largerFirst(QueuePartitionState a, QueuePartitionState b) {
    Resources aMinimum = a.share.configuredMinimum();
    Resources bMinimum = b.share.configuredMinimum();
    boolean byAmounts =
        aMinimum.isZero() == bMinimum.isZero()
            ? !aMinimum.isZero()
            : a.queue.context.settings.follows(ReleaseRule.AMOUNTS_BREAK_TIES);
    int order =
        byAmounts ? 0 : Float.compare(b.share.absoluteCapacity(), a.share.absoluteCapacity());
    for (int type = 0; byAmounts && order == 0 && type < aMinimum.types(); type++) {
      order = Long.compare(bMinimum.get(type), aMinimum.get(type));
    }
    return order != 0 ? order : Integer.compare(a.queue.config.index, b.queue.config.index);
  }
}
