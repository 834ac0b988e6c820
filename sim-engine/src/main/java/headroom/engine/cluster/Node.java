package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.engine.spec.NodeGroup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One machine, present or not. */
public final class Node {
  private final int number;
  private final String name;
  private final NodeGroup group;
  private final Partition partition;
  private final Resources capacity;
  final Tally free;

  /** Few enough that a scan beats a linked list, which would touch the neighbours' memory. */
  final ArrayList<Container> containers = new ArrayList<>();

  boolean present;
  @Nullable App reservedBy;
  FreeSpace.@Nullable Kind freeKind;
  boolean freeKindStale;

  Node(int number, String name, NodeGroup group, Partition partition, Resources capacity) {
    this.number = number;
    this.name = name;
    this.group = group;
    this.partition = partition;
    this.capacity = capacity;
    free = new Tally(capacity);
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

  public int containerCount() {
    return containers.size();
  }

  /** Returns one of its containers by order of allocation, without making a copy. */
  public Container container(int index) {
    return containers.get(index);
  }

  /** Returns a copy of its containers, in order of allocation. */
  public List<Container> containers() {
    return new ArrayList<>(containers);
  }
}
