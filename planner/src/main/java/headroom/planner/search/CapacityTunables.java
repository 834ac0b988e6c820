package headroom.planner.search;

import headroom.engine.QueueView;
import headroom.engine.RunInput;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.waits.Source;
import headroom.models.capacity.config.CapacitySettings;
import headroom.models.capacity.config.PreemptionSettings;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.capacity.config.QueueProperty;
import headroom.models.capacity.config.QueueTree;
import headroom.models.yarn.Refusal;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What may be varied under the Capacity Scheduler. */
final class CapacityTunables extends Tunables {
  private static final String AM_PERCENT = QueueProperties.PREFIX + "maximum-am-resource-percent";

  /** By the key of each capacity in percent. */
  private final SortedMap<String, Bounds> percentages = new TreeMap<>();

  private record Bounds(String capacity, String maximumKey, String maximum) {}

  private final QueueTree tree;

  CapacityTunables(RunInput input, Topology topology, Summary run) {
    super(input.scenario(), run);
    tree = new QueueTree(input, topology);
    addProperty(SettingKind.AM_SHARE, AM_PERCENT, "0.1", AM_SHARES);
    for (QueueConfig queue : List.copyOf(tree.queues())) {
      if (hasWork(queue.path)) {
        addQueue(queue);
      }
    }
    addPreemption();
    addProperty(SettingKind.ROUNDING, MINIMUM_MB, "1024", STEPS_MB);
    addProperty(SettingKind.PACE, CapacitySettings.OFF_SWITCH, "1", "1 5 20");
  }

  /** A maximum below the capacity would take back what the change gives, or be refused. */
  @Override
  void complete(Map<String, String> change) {
    percentages.forEach(
        (key, bounds) -> {
          String capacity = change.getOrDefault(key, bounds.capacity());
          String maximum = change.getOrDefault(bounds.maximumKey(), bounds.maximum());
          if ((change.containsKey(key) || change.containsKey(bounds.maximumKey()))
              && CapacityNotation.PERCENT.read(maximum).orElse(100)
                  < CapacityNotation.PERCENT.read(capacity).orElse(0)) {
            change.put(bounds.maximumKey(), capacity);
          }
        });
  }

  private void addQueue(QueueConfig queue) {
    for (Partition partition : tree.topology.partitions()) {
      addShares(
          queue.children().stream().filter(child -> child.canAccess(partition)).toList(),
          partition);
      if (queue.parent != null
          && (partition.name().isEmpty() || queue.isConfiguredFor(partition))) {
        addMaximum(queue, queue.path, partition);
      }
    }
    if (queue.kind == QueueKind.LEAF) {
      addLeaf(queue, queue.path);
    } else if (queue.kind == QueueKind.MANAGED_PARENT) {
      addTemplate(queue, QueueKind.MANAGED_LEAF);
    } else if (queue.createsDynamicQueues()) {
      addTemplate(queue, QueueKind.DYNAMIC_LEAF);
    }
    QueueConfig parent = queue.parent;
    if (parent != null && parent.children().size() > 1) {
      String policy = parent.key(QueueProperty.ORDERING_POLICY);
      add(SettingKind.PRIORITY, queue, queue.path, QueueProperty.PRIORITY, "0 1 2")
          .needing(
              parent.source(QueueProperty.ORDERING_POLICY).value().equals("priority-utilization")
                  ? Map.of()
                  : Map.of(policy, "priority-utilization"));
    }
  }

  private void addShares(List<QueueConfig> siblings, Partition partition) {
    if (siblings.size() < 2) {
      return;
    }
    List<Tunable.Dimension> dimensions = new ArrayList<>();
    List<String> written = new ArrayList<>();
    for (QueueConfig queue : siblings) {
      String key = queue.key(QueueProperty.CAPACITY, partition);
      Source capacity = queue.source(QueueProperty.CAPACITY, partition);
      if (capacity.value().endsWith("w")) {
        if (hasWork(queue.path)) {
          add(SettingKind.SHARE, queue.path, key, capacity, list(WEIGHTS.replace(" ", "w ") + "w"));
        }
        continue;
      }
      dimensions.add(new Tunable.Dimension(key, SettingKind.SHARE, queue.path));
      written.add(capacity.value());
      percentages.put(
          key,
          new Bounds(
              capacity.value(),
              queue.key(QueueProperty.MAXIMUM_CAPACITY, partition),
              queue.source(QueueProperty.MAXIMUM_CAPACITY, partition).value()));
    }
    for (CapacityNotation notation : CapacityNotation.values()) {
      int[] members =
          IntStream.range(0, written.size())
              .filter(i -> notation.read(written.get(i)).isPresent())
              .toArray();
      if (members.length > 1) {
        all.add(
            new SiblingShares(
                Arrays.stream(members).mapToObj(dimensions::get).toList(),
                Arrays.stream(members).mapToObj(written::get).toList(),
                notation));
      }
    }
  }

  private void addMaximum(QueueConfig queue, String path, Partition partition) {
    Source maximum = queue.source(QueueProperty.MAXIMUM_CAPACITY, partition);
    boolean amounts = maximum.value().startsWith("[");
    if (amounts || !queue.source(QueueProperty.CAPACITY, partition).value().startsWith("[")) {
      add(
          SettingKind.MAXIMUM,
          path,
          queue.key(QueueProperty.MAXIMUM_CAPACITY, partition),
          maximum,
          amounts ? OrderedValues.multiples(maximum.value()) : list("10 20 30 40 50 60 80 100"));
    }
  }

  private void addLeaf(QueueConfig leaf, String path) {
    add(
        SettingKind.USER_LIMIT,
        leaf,
        path,
        QueueProperty.USER_LIMIT_FACTOR,
        "0.5 1 1.5 2 3 5 10 20 100");
    Source amPercent = leaf.source(QueueProperty.AM_PERCENT);
    boolean followsGlobal = amPercent.location() == null && leaf.kind != QueueKind.DYNAMIC_LEAF;
    add(
        SettingKind.AM_SHARE,
        path,
        leaf.key(QueueProperty.AM_PERCENT),
        followsGlobal ? new Source(AM_PERCENT, amPercent.value(), null) : amPercent,
        list(AM_SHARES));
    add(SettingKind.ORDERING, leaf, path, QueueProperty.ORDERING_POLICY, "fifo fair");
    add(SettingKind.USER_SHARE, leaf, path, QueueProperty.USER_LIMIT_PERCENT, "100 50 25 10");
    if (leaf.maxParallelApps < Integer.MAX_VALUE) {
      add(SettingKind.RUNNING_APPS, leaf, path, QueueProperty.MAX_PARALLEL_APPS, RUNNING_APPS);
    }
    if (tree.settings.preemption() != null) {
      add(SettingKind.PROTECTION, leaf, path, QueueProperty.DISABLE_PREEMPTION, "false true");
    }
  }

  /** The leaves that submissions create share one template, whose keys an example of them gives. */
  private void addTemplate(QueueConfig parent, QueueKind kind) {
    try {
      QueueConfig example = tree.create(parent, QueueView.EXAMPLE, kind);
      addLeaf(example, parent.path);
      addMaximum(example, parent.path, tree.topology.defaultPartition());
    } catch (Refusal noneCanBeCreated) {
      // Then the template governs nothing.
    }
  }

  private void addPreemption() {
    addProperty(SettingKind.PREEMPTION, PreemptionSettings.ENABLE, "false", "false true");
    Map<String, String> on =
        tree.settings.preemption() == null ? Map.of(PreemptionSettings.ENABLE, "true") : Map.of();
    addProperty(
            SettingKind.PREEMPTION_PACE,
            PreemptionSettings.TERMINATION_FACTOR,
            "0.2",
            "0.1 0.2 0.5 1")
        .needing(on);
    addProperty(
            SettingKind.PREEMPTION_PACE, PreemptionSettings.WAIT, "15000", "60000 30000 15000 5000")
        .needing(on);
    addProperty(
            SettingKind.PREEMPTION_PACE, PreemptionSettings.PART_PER_ROUND, "0.1", "0.05 0.1 0.3")
        .needing(on);
  }

  private OrderedValues add(
      SettingKind kind, QueueConfig queue, String path, QueueProperty property, String values) {
    return add(kind, path, queue.key(property), queue.source(property), list(values));
  }
}
