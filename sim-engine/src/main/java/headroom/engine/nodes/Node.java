package headroom.engine.nodes;

import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.engine.spec.NodeGroup;
import org.jspecify.annotations.Nullable;

/**
 * One machine, present or not. The machines that a group gets over time take the places of those
 * that have left, so a run has no more of these than it can have machines at once.
 */
public final class Node {
  private final int number;
  private final String name;
  private final NodeGroup group;
  private final Partition partition;
  private final boolean spare;
  final Resources fullCapacity;
  Resources capacity;
  final MutableResources free;
  final int placeInPartition;

  boolean present;
  NodeState state = NodeState.ABSENT;
  long joinedMs;
  long drainTimeoutMs;
  boolean reserved;
  FreeSpace.@Nullable Group freeSpaceGroup;
  boolean freeSpaceChanged;

  Node(
      int number,
      String name,
      NodeGroup group,
      Partition partition,
      Resources capacity,
      boolean spare) {
    this.number = number;
    this.name = name;
    this.group = group;
    this.partition = partition;
    this.capacity = capacity;
    this.spare = spare;
    fullCapacity = capacity;
    free = new MutableResources(capacity);
    placeInPartition = partition.freeSpace.add(this);
  }

  /** Returns its position in the scenario, from 0. */
  public int number() {
    return number;
  }

  public String name() {
    return name;
  }

  public NodeGroup group() {
    return group;
  }

  public Partition partition() {
    return partition;
  }

  /** Returns its size as the scheduler sees it, which shrinks while it drains. */
  public Resources capacity() {
    return capacity;
  }

  public Resources fullCapacity() {
    return fullCapacity;
  }

  /** Returns whether it is beyond its group's count, so that only a policy orders it. */
  public boolean isSpare() {
    return spare;
  }

  public NodeState state() {
    return state;
  }

  public boolean isDraining() {
    return state == NodeState.DRAINING;
  }

  /** Returns when the machine that now has this place, or that last had it, joined. */
  public long joinedMs() {
    return joinedMs;
  }

  /** Returns how long its drain may last, which may be {@link Scenario#NEVER}. */
  public long drainTimeoutMs() {
    return drainTimeoutMs;
  }

  /** Only the cluster does this. */
  public void changeDrainTimeout(long timeoutMs) {
    drainTimeoutMs = timeoutMs;
  }

  /** Returns a copy of what is allocated. */
  public Resources allocated() {
    return capacity.minus(free);
  }

  /**
   * Returns a live view of what is not allocated. It is negative in a type of which more is
   * allocated than the node has.
   */
  public Resources free() {
    return free;
  }

  public boolean present() {
    return present;
  }

  /** Returns whether an application has reserved it. */
  public boolean isReserved() {
    return reserved;
  }

  /** Adds a container or, with -1, takes it away. Only the cluster does. */
  public void changeAllocated(Resources size, int sign, boolean isMaster) {
    free.add(size, -sign);
    if (isMaster) {
      partition.mastersMb += sign * size.memoryMb();
    }
    if (present) {
      partition.free.add(size, -sign);
      partition.freeSpace.changed(this);
    }
  }

  /** Adds a reservation or, with -1, takes it away. Only the cluster does. */
  public void changeReserved(Resources size, int sign) {
    reserved = sign > 0;
    partition.reserved.add(size, sign);
    partition.freeSpace.changed(this);
  }
}
