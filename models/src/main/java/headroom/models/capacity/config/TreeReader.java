package headroom.models.capacity.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Walks the hierarchy from {@code root.queues}, and reads and checks each queue's capacities. */
final class TreeReader {
  private static final int MOST_QUEUES = 100_000;

  private final QueueTree tree;
  private final CapacityChecks checks;
  private final List<QueueConfig> queues = new ArrayList<>();

  TreeReader(QueueTree tree) {
    this.tree = tree;
    checks = new CapacityChecks(tree);
  }

  /**
   * Returns the labels of the partitions, in their order, and then those only named in properties.
   */
  static List<String> labels(CapacitySettings settings, Topology topology) {
    Set<String> labels = new LinkedHashSet<>();
    topology.partitions().forEach(partition -> labels.add(partition.name()));
    labels.addAll(QueueProperties.ofRoot(settings).configuredLabels());
    return List.copyOf(labels);
  }

  QueueConfig read() {
    QueueProperties properties = QueueProperties.ofRoot(tree.settings);
    QueueKind kind = kindOf(properties);
    if (kind == QueueKind.LEAF || kind == QueueKind.PLAN) {
      throw new InputException(
          properties.location(),
          QueueProperties.PREFIX + "root.queues is missing or empty, so there are no queues",
          "list the cluster's whole capacity-scheduler.xml under config, or set that property");
    }
    QueueConfig root = readSubtree(null, QueuePathSyntax.ROOT, kind, 0);
    readCapacities();
    return root;
  }

  /** Reads the capacities of a queue that is created during the run. */
  void readCreated(QueueConfig queue) {
    Set<String> configured = queue.properties.configuredLabels();
    for (int label = 0; label < tree.labels.size(); label++) {
      if (configured.contains(tree.labels.get(label)) && tree.root.configured(label) != null) {
        readCapacity(queue, label);
      }
    }
  }

  /** Returns whether the legacy queue mode lets a dynamic queue join the children of a parent. */
  boolean hasOnlyWeights(QueueConfig parent) {
    return checks.mode(parent, parent.children()) == CapacityChecks.Mode.WEIGHTS;
  }

  static void sumChildren(QueueConfig parent, int label, Resources zero) {
    float weights = 0;
    MutableResources amounts = new MutableResources(zero);
    for (QueueConfig child : parent.children()) {
      weights += LegacyShares.weight(child, label);
      ConfiguredCapacity own = child.configured(label);
      amounts.add(own == null ? zero : own.minimumAmounts);
    }
    parent.byLabel.childWeights[label] = weights;
    parent.byLabel.childAmounts[label] = amounts.snapshot();
  }

  private QueueConfig readSubtree(
      @Nullable QueueConfig parent, String name, QueueKind kind, int depth) {
    QueueConfig queue = tree.register(parent, name, kind);
    queues.add(queue);
    Setting list = queue.properties.find("queues").orElse(null);
    for (String child : list == null ? List.<String>of() : list.asList()) {
      if (queues.size() >= MOST_QUEUES || depth >= QueueTree.MOST_LEVELS) {
        throw new InputException(
            queue.properties.location(),
            "there are more than %s queues, or more than %s levels of them"
                .formatted(Units.formatNumber(MOST_QUEUES), QueueTree.MOST_LEVELS),
            "remove queues");
      }
      if (tree.find(queue.path + "." + child) != null) {
        throw new InputException(
            queue.properties.location(),
            "the queue " + queue.path + "." + child + " is listed twice",
            "list it once");
      }
      readSubtree(queue, child, kindOf(queue.properties.child(child, QueueKind.LEAF)), depth + 1);
    }
    if (kind == QueueKind.PLAN) {
      queues.add(
          tree.register(queue, QueuePathSyntax.defaultLeafName(name), QueueKind.RESERVATION));
    }
    return queue;
  }

  private static QueueKind kindOf(QueueProperties queue) {
    boolean managed = queue.flag("auto-create-child-queue.enabled", false);
    boolean parent =
        managed
            || queue.enablesCreation()
            || queue.find("queues").filter(list -> !list.asList().isEmpty()).isPresent();
    Optional<Setting> reservable = queue.find("reservable").filter(Setting::asBoolean);
    if (reservable.isPresent() && parent) {
      throw reservable.get().invalid("is set on a parent queue", "set it on a leaf queue");
    }
    return managed
        ? QueueKind.MANAGED_PARENT
        : parent ? QueueKind.PARENT : reservable.isPresent() ? QueueKind.PLAN : QueueKind.LEAF;
  }

  private void readCapacities() {
    List<SortedSet<String>> configured =
        queues.stream().map(queue -> queue.properties.configuredLabels()).toList();
    for (int label = 0; label < tree.labels.size(); label++) {
      try {
        readLabel(label, configured);
      } catch (InputException problem) {
        if (label < tree.topology.partitions().size()) {
          throw problem;
        }
        ignoreLabel(label, problem);
      }
    }
  }

  private void readLabel(int label, List<SortedSet<String>> configured) {
    for (QueueConfig queue : queues) {
      if (configured.get(queue.index).contains(tree.labels.get(label))) {
        readCapacity(queue, label);
      }
    }
    queues.forEach(queue -> sumChildren(queue, label, tree.types().zero()));
    if (!tree.settings.legacyMode()) {
      return;
    }
    if (!tree.settings.follows(ReleaseRule.CAPACITY_MODES)) {
      new Hadoop33Checks(tree).check(queues, label);
      return;
    }
    queues.stream().skip(1).forEach(checks::checkLabelsAgree);
    for (QueueConfig parent : queues) {
      ConfiguredCapacity own = parent.configured(label);
      if (own != null && !parent.children().isEmpty() && parent.kind != QueueKind.PLAN) {
        checks.checkModes(parent);
        checks.checkSum(parent, own, label);
      }
    }
  }

  private void readCapacity(QueueConfig queue, int label) {
    ConfiguredCapacity own =
        ConfiguredCapacity.read(queue.properties, queue.kind, tree.labels.get(label), tree);
    QueueConfig parent = queue.parent;
    ConfiguredCapacity parents = parent == null ? null : parent.configured(label);
    checks.checkAmounts(queue, own, parents, label);
    if (parents != null && own.maximumAmounts.isZero() && !own.minimumAmounts.isZero()) {
      own.maximumAmounts = parents.maximumAmounts;
    }
    if (queue.kind == QueueKind.PLAN) {
      own.setFractions(own.fraction, own.maximumFraction);
    } else if (queue.kind == QueueKind.RESERVATION) {
      own.setFractions(parent != null && parent.children().size() == 1 ? 1 : 0, 1);
    }
    queue.byLabel.configuredByLabel[label] = own;
  }

  private void ignoreLabel(int label, InputException problem) {
    queues.forEach(queue -> queue.byLabel.configuredByLabel[label] = null);
    tree.warnings.add(
        problem.location(),
        "the label '"
            + tree.labels.get(label)
            + "', which no node has, is ignored; Hadoop "
            + tree.settings.release()
            + " would not start because "
            + problem.problem());
  }
}
