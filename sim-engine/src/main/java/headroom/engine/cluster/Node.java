package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.engine.spec.NodeGroup;
import org.jspecify.annotations.Nullable;

/** One machine, present or not. */
public final class Node {
  private final int number;
  private final String name;
  private final NodeGroup group;
  private final Partition partition;
  private final Resources capacity;
  final Tally free;
  final int placeInPartition;

  boolean present;
  boolean reserved;
  FreeSpace.@Nullable Kind freeKind;
  boolean freeKindStale;

  Node(int number, String name, NodeGroup group, Partition partition, Resources capacity) {
    this.number = number;
    this.name = name;
    this.group = group;
    this.partition = partition;
    this.capacity = capacity;
    free = new Tally(capacity);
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

  public Resources capacity() {
    return capacity;
  }

  /** Returns a live view of what is not allocated. It is negative in a type that is overbooked. */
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
}
