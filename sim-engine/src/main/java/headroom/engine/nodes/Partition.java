package headroom.engine.nodes;

import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The nodes of one label. The default partition has the empty name and the number 0. */
public final class Partition {
  private final int number;
  private final String name;
  private final boolean exclusive;
  final MutableResources total;
  final MutableResources free;
  final MutableResources reserved;
  final FreeSpace freeSpace = new FreeSpace();

  /** How many present nodes have each capacity, and how many requests have each size pending. */
  final Map<Resources, Integer> capacities = new LinkedHashMap<>();

  final Map<Resources, Integer> pendingSizes = new LinkedHashMap<>();
  final MutableResources pending;
  int nodes;
  long milliCores;
  long mastersMb;

  Partition(int number, String name, boolean exclusive, int types) {
    this.number = number;
    this.name = name;
    this.exclusive = exclusive;
    total = new MutableResources(types);
    free = new MutableResources(types);
    reserved = new MutableResources(types);
    pending = new MutableResources(types);
  }

  public int number() {
    return number;
  }

  /** Returns the real cores of its present nodes. */
  public long milliCores() {
    return milliCores;
  }

  public String name() {
    return name;
  }

  public boolean exclusive() {
    return exclusive;
  }

  /** Returns the number of present nodes. */
  public int nodes() {
    return nodes;
  }

  /** Returns a live view of the present nodes' capacity. */
  public Resources total() {
    return total;
  }

  /** Returns a live view of what is not allocated, reserved or not. */
  public Resources free() {
    return free;
  }

  /** Returns the memory of masters and executors. */
  public long mastersMb() {
    return mastersMb;
  }

  public Resources reserved() {
    return reserved;
  }

  public Resources pending() {
    return pending;
  }

  /** Returns the distinct capacities of its present nodes. */
  public Set<Resources> capacities() {
    return capacities.keySet();
  }

  /** Returns the distinct sizes that are pending. */
  public Set<Resources> pendingSizes() {
    return pendingSizes.keySet();
  }

  /** Returns its present nodes, grouped by what is free on them. */
  public List<FreeSpace.Group> nodesByFreeSpace() {
    return freeSpace.groups();
  }

  /** Returns the most of one type that a present node has free, and at least 0. */
  public long mostFreeOnANode(int type) {
    return freeSpace.groups().stream()
        .mapToLong(group -> group.free().get(type))
        .reduce(0, Math::max);
  }

  /** Returns whether a present node has room for a size. */
  public boolean hasRoom(Resources size, ResourceFit fit, boolean evenIfReserved) {
    return freeSpace.hasRoom(size, fit, evenIfReserved);
  }

  /** Adds to the number of pending containers of a size. Only the cluster does. */
  public void changePending(Resources size, int change) {
    pending.add(size, change);
  }

  /**
   * Adds to the number of requests that have containers of a size pending. Only the cluster does.
   */
  public void countPendingSize(Resources size, int change) {
    count(pendingSizes, size, change);
  }

  static void count(Map<Resources, Integer> counts, Resources key, int change) {
    if (counts.merge(key, change, Integer::sum) == 0) {
      counts.remove(key);
    }
  }
}
