package headroom.engine.nodes;

import headroom.engine.resources.MutableResources;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scenario's nodes and partitions, and the totals of those that are present. */
public final class Topology {
  private final ResourceTypes types;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Partition> partitions = new ArrayList<>();
  private final Map<String, Partition> partitionsByName = new HashMap<>();
  private final MutableResources total;
  private int presentNodes;

  /** Makes all nodes, absent. Unless {@code partitioned}, labels form no partitions. */
  public Topology(Scenario scenario, ResourceTypes types, boolean partitioned) {
    this.types = types;
    total = new MutableResources(types.count());
    partition("", true);
    for (NodeGroup group : scenario.nodes()) {
      addNodes(scenario, partitioned, group, 0, group.count());
    }
    // Spare nodes come last, so that a policy's bounds do not move the others' heartbeats.
    for (NodeGroup group : scenario.nodes()) {
      addNodes(scenario, partitioned, group, group.count(), scenario.mostNodes(group));
    }
  }

  private void addNodes(Scenario scenario, boolean partitioned, NodeGroup group, int from, int to) {
    Resources capacity = types.convert(group.size(), group.location());
    String label = partitioned ? group.label() : "";
    // Names are made first, so that the nodes lie close together in memory.
    for (String name : IntStream.range(from, to).mapToObj(i -> group.name() + "-" + i).toList()) {
      Partition partition = partition(label, !scenario.nonExclusiveLabels().contains(label));
      nodes.add(new Node(nodes.size(), name, group, partition, capacity, from >= group.count()));
    }
  }

  public ResourceTypes types() {
    return types;
  }

  /** Returns all nodes, present or not, by number. */
  public List<Node> nodes() {
    return nodes;
  }

  /** Returns the partitions by number: the default one, then in order of their first node. */
  public List<Partition> partitions() {
    return partitions;
  }

  public Partition defaultPartition() {
    return partitions.get(0);
  }

  public @Nullable Partition findPartition(String label) {
    return partitionsByName.get(label);
  }

  /** Returns a live view of the capacity of all present nodes. */
  public Resources total() {
    return total;
  }

  public int presentNodes() {
    return presentNodes;
  }

  /** Returns the memory of present nodes that is not allocated. */
  public long freeMb() {
    long freeMb = 0;
    for (int i = 0; i < partitions.size(); i++) {
      freeMb += partitions.get(i).free.memoryMb();
    }
    return freeMb;
  }

  /** Takes a step in a node's life. What it still holds on leaving counts for no partition. */
  public void changeState(Node node, NodeChange change, long nowMs) {
    node.state = change.state();
    if (change == NodeChange.JOINED) {
      node.joinedMs = nowMs;
    }
    if (node.present != node.state.isPresent()) {
      setPresent(node, !node.present);
    }
    if (change != NodeChange.DRAINING && !node.capacity.equals(node.fullCapacity)) {
      changeCapacity(node, node.fullCapacity);
    }
  }

  /** Gives a node another size, and keeps what is allocated on it. */
  public void changeCapacity(Node node, Resources capacity) {
    boolean present = node.present;
    if (present) {
      setPresent(node, false);
    }
    node.free.add(capacity.minus(node.capacity));
    node.capacity = capacity;
    if (present) {
      setPresent(node, true);
    }
  }

  private void setPresent(Node node, boolean present) {
    int sign = present ? 1 : -1;
    Partition partition = node.partition();
    node.present = present;
    presentNodes += sign;
    total.add(node.capacity(), sign);
    partition.nodes += sign;
    partition.milliCores += sign * node.group().milliCores();
    partition.total.add(node.capacity(), sign);
    partition.free.add(node.free, sign);
    partition.freeSpace.changed(node);
    Partition.count(partition.capacities, node.capacity(), sign);
  }

  private Partition partition(String label, boolean exclusive) {
    Partition partition = partitionsByName.get(label);
    if (partition == null) {
      partition = new Partition(partitions.size(), label, exclusive, types.count());
      partitions.add(partition);
      partitionsByName.put(label, partition);
    }
    return partition;
  }
}
