package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.engine.spec.NodeGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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

  /** Few enough that a scan beats a linked list, which would touch the neighbours' memory. */
  private Container[] containers = new Container[0];

  private int containerCount;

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

  public int containerCount() {
    return containerCount;
  }

  /** Returns one of its containers by order of allocation, without making a copy. */
  public Container container(int index) {
    return containers[Objects.checkIndex(index, containerCount)];
  }

  /** Returns a copy of its containers, in order of allocation. */
  public List<Container> containers() {
    return new ArrayList<>(Arrays.asList(containers).subList(0, containerCount));
  }

  void hold(Container container) {
    if (containerCount == containers.length) {
      containers = Arrays.copyOf(containers, 2 * containerCount + 4);
    }
    containers[containerCount++] = container;
  }

  @SuppressWarnings("NullAway") // Places beyond the count are never read.
  void drop(Container container) {
    int place = 0;
    while (containers[place] != container) {
      place++;
    }
    System.arraycopy(containers, place + 1, containers, place, --containerCount - place);
    containers[containerCount] = null;
  }
}
