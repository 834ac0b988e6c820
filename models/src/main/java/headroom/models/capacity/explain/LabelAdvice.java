package headroom.models.capacity.explain;

import headroom.engine.cluster.Request;
import headroom.engine.input.Units;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitBuilder;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueProperty;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says where node labels keep a request from resources that are free. */
final class LabelAdvice {
  private LabelAdvice() {}

  /** Names the other partitions that could have held the request. */
  static void addIdlePartitions(LimitBuilder builder, Request request, Topology topology) {

    boolean labelled = !request.partition().name().isEmpty();
    for (Partition other : topology.partitions()) {
      boolean lends = !labelled && !other.exclusive();
      if (other == request.partition()
          || lends
          || other.nodesByFreeSpace().stream()
              .noneMatch(kind -> request.size().fitsIn(kind.free()))) {
        continue;
      }
      String free = Units.formatMb(other.free().memoryMb());
      builder.say(
          labelled
              ? "%s are free in the %s, but a request with a label runs only on nodes that have it."
                  .formatted(
                      free,
                      other.name().isEmpty() ? "default partition" : "partition " + other.name())
              : "%s are free in the partition %s, but its label is exclusive; one under non_exclusive_labels lends its idle nodes."
                  .formatted(free, other.name()));
    }
  }

  /** Extends a queue's maximum, where that is 0 because no capacity is set for the label. */
  static Limit ofMissingCapacity(Limit maximum, QueueConfig leaf, Partition partition) {
    Map<String, String> capacities = new TreeMap<>();
    Map<String, String> maximums = new TreeMap<>();
    List<String> paths = new ArrayList<>();
    var builder = new LimitBuilder(maximum);
    for (QueueConfig queue = leaf; queue != null; queue = queue.parent) {
      if (!queue.isConfiguredFor(partition)) {
        paths.add(queue.path);
        builder.cite(queue.source(QueueProperty.CAPACITY, partition));
        capacities.putAll(evenShare(queue, partition));
        maximums.put(queue.key(QueueProperty.MAXIMUM_CAPACITY, partition), "100");
      }
    }
    if (paths.isEmpty()) {
      return maximum;
    }
    builder.say(
        "No capacity for the label %s is set on %s, and access to a label alone gives none."
            .formatted(partition.name(), String.join(" or ", paths)));
    // A maximum alone lets the queue run on a guarantee of nothing.
    return builder.suggest(capacities.isEmpty() ? maximums : capacities).build();
  }

  /**
   * Gives a queue an even share of a label, and takes it from its siblings. Amounts are left alone.
   */
  private static Map<String, String> evenShare(QueueConfig queue, Partition partition) {
    Map<String, String> holders = new TreeMap<>();
    for (QueueConfig sibling :
        queue.parent == null ? List.<QueueConfig>of() : queue.parent.children()) {
      String capacity = sibling.source(QueueProperty.CAPACITY, partition).value();
      if (sibling.isConfiguredFor(partition) && !capacity.matches("[0.]*")) {
        holders.put(sibling.key(QueueProperty.CAPACITY, partition), capacity);
      }
    }
    String key = queue.key(QueueProperty.CAPACITY, partition);
    if (!holders.values().stream().allMatch(capacity -> capacity.matches("\\d*\\.?\\d+"))) {
      return holders.values().stream().allMatch(capacity -> capacity.endsWith("w"))
          ? Map.of(key, "1w")
          : Map.of();
    }
    int percent = Math.max(1, 100 / (holders.size() + 1));
    holders.replaceAll(
        (sibling, capacity) ->
            new BigDecimal(capacity)
                .multiply(BigDecimal.valueOf(100 - percent, 2))
                .stripTrailingZeros()
                .toPlainString());
    holders.put(key, String.valueOf(percent));
    return holders;
  }
}
