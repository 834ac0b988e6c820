package headroom.models.capacity.preemption;

import headroom.engine.nodes.Partition;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueTree;
import headroom.models.release.ReleaseRule;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What rounds know of the hierarchy until it changes. Hadoop visits leaves and partitions in the
 * hash order of their names, which decides who is taken from while the budget lasts.
 */
final class VisitOrder {
  final List<QueueConfig> leaves;
  final List<Partition> partitions;

  /** A parent without children that Hadoop 3.4 takes for a leaf, and fails at; null if none. */
  final @Nullable QueueConfig falseLeaf;

  private final BitSet reached = new BitSet();

  private final BitSet exempt = new BitSet();

  VisitOrder(QueueTree tree) {
    boolean passesEmpty = tree.settings.follows(ReleaseRule.PREEMPTION_PASSES_EMPTY_PARENT);
    List<QueueConfig> visited =
        leafPaths(tree.root, passesEmpty).stream()
            .map(path -> Objects.requireNonNull(tree.find(path)))
            .toList();
    leaves = visited.stream().filter(QueueConfig::isLeaf).toList();
    falseLeaf = visited.stream().filter(VisitOrder::failsRound).findFirst().orElse(null);
    visited.stream()
        .takeWhile(queue -> !failsRound(queue))
        .forEach(queue -> reached.set(queue.index));
    Map<String, Partition> byName = new HashMap<>();
    tree.topology.partitions().forEach(partition -> byName.put(partition.name(), partition));
    partitions = List.copyOf(byName.values());
    leaves.forEach(leaf -> exempt.set(leaf.index, leaf.disablesPreemption()));
  }

  /** Returns whether a leaf comes before any {@link #falseLeaf}. */
  boolean isReached(QueueConfig leaf) {
    return reached.get(leaf.index);
  }

  boolean isExempt(QueueConfig leaf) {
    return exempt.get(leaf.index);
  }

  private static boolean failsRound(QueueConfig visited) {
    return !visited.isLeaf() && !visited.disablesPreemption();
  }

  /** The sets are merged level by level, because that decides the order of names that collide. */
  private static Set<String> leafPaths(QueueConfig queue, boolean passesEmpty) {
    Set<String> paths = new HashSet<>();
    if (queue.isLeaf()
        || (!passesEmpty && queue.kind == QueueKind.MANAGED_PARENT && queue.children().isEmpty())) {
      paths.add(queue.path);
    }
    queue.children().forEach(child -> paths.addAll(leafPaths(child, passesEmpty)));
    return paths;
  }
}
