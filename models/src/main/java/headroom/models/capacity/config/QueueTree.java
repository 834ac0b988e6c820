package headroom.models.capacity.config;

import headroom.engine.RunInput;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Source;
import headroom.models.calculator.Calculator;
import headroom.models.capacity.ordering.AppOrder;
import headroom.models.release.AbsentSettings;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hierarchy of queues, as configured and as submissions and reservations extend it.
 *
 * <p>Shares are worked out when they are read, so a change of the cluster costs nothing for queues
 * that nobody looks at.
 */
public final class QueueTree {
  /** How deep a hierarchy may be, so that walking it cannot exhaust the stack. */
  public static final int MOST_LEVELS = 100;

  /** Is told of changes to the hierarchy during a run. */
  public interface TreeListener {
    /** The queue is the last of its parent's children. */
    void queueAdded(QueueConfig queue);

    /** The leaf has no applications. */
    default void queueRemoved(QueueConfig queue) {}

    /** Hadoop would now refresh the subtree, with the whole cluster as the limit of its top. */
    default void resized(QueueConfig top) {}

    /** The leaf has just been added, and Hadoop refreshes nothing else. */
    default void leafStarted(QueueConfig leaf) {}
  }

  final Map<String, AppOrder> pluggedOrders = new HashMap<>();

  public final CapacitySettings settings;
  public final Topology topology;

  final Warnings warnings;
  public final AbsentSettings absentSettings;
  final List<String> labels;
  private final Resources[] totals;
  private final Map<String, QueueConfig> byPath = new LinkedHashMap<>();
  private final Map<String, List<QueueConfig>> byName = new HashMap<>();
  private final Map<QueueConfig, ManagedLeaves> managed = new HashMap<>();
  private final List<TreeListener> listeners = new ArrayList<>();
  private final TreeReader reader;
  private final LegacyShares legacyShares;
  public final QueueConfig root;
  private Resources clusterTotal;
  private int queuesMade;
  private long version;

  /** Reads and checks the configuration. */
  public QueueTree(RunInput input, Topology topology) {
    this.topology = topology;
    warnings = input.warnings();
    settings = CapacitySettings.read(input, topology);
    absentSettings = new AbsentSettings(settings.release(), warnings);
    labels = TreeReader.labels(settings, topology);
    clusterTotal = topology.types().zero();
    totals = new Resources[labels.size()];
    Arrays.fill(totals, clusterTotal);
    legacyShares = new LegacyShares(this, settings.calculator());
    reader = new TreeReader(this);
    root = reader.read();
    for (QueueConfig queue : byPath.values()) {
      if (queue.kind == QueueKind.MANAGED_PARENT) {
        managed.put(queue, new ManagedLeaves(this, queue));
      }
    }
  }

  public Calculator calculator() {
    return settings.calculator();
  }

  /** Returns all queues, parents before their children. */
  public Collection<QueueConfig> queues() {
    return Collections.unmodifiableCollection(byPath.values());
  }

  /** Returns the queue with that path, or the only one with that name. */
  public @Nullable QueueConfig find(String pathOrName) {
    QueueConfig queue = byPath.get(pathOrName);
    List<QueueConfig> named = named(pathOrName);
    return queue == null && named.size() == 1 ? named.get(0) : queue;
  }

  /** Returns the queues whose path ends in that name. */
  public List<QueueConfig> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  public void listen(TreeListener listener) {
    listeners.add(listener);
  }

  /** Makes the shares follow the topology's present totals. */
  public void clusterChanged() {
    clusterTotal = topology.total().snapshot();
    for (Partition partition : topology.partitions()) {
      totals[partition.number()] = partition.total().snapshot();
    }
    version++;
  }

  /** Returns a number that rises whenever a share may have changed. */
  public long version() {
    return version;
  }

  /** Adds a dynamic queue, or the leaf of a managed parent, if the parent's limits allow it. */
  public QueueConfig create(QueueConfig parent, String name, QueueKind kind) throws Refusal {
    String limit =
        (kind.isDynamic() ? QueueProperties.AUTO_CREATION : "auto-create-child-queue.")
            + "max-queues";
    if (parent.children().size()
        >= parent.properties.find(limit).map(Setting::asInt).orElse(1000)) {
      throw new Refusal(parent.path + " has as many children as its " + limit + " allows");
    }
    if (kind == QueueKind.MANAGED_LEAF) {
      managed(parent).checkCapacityLeft();
    } else if (settings.legacyMode() && !reader.hasOnlyWeights(parent)) {
      throw new Refusal(
          "no queue can be created under "
              + parent.path
              + ", because its children do not use weights");
    }
    QueueConfig queue = add(parent, name, kind);
    if (settings.follows(ReleaseRule.CREATED_LEAF_FOLLOWS_PARENT)) {
      resized(parent);
    } else {
      listeners.forEach(listener -> listener.leafStarted(queue));
    }
    return queue;
  }

  /** Adds the leaf of a reservation, with no capacity yet. */
  public QueueConfig addReservation(QueueConfig plan, String name, Source size) {
    QueueConfig leaf = add(plan, name, QueueKind.RESERVATION);
    leaf.reservation = size;
    return leaf;
  }

  /**
   * Sets the capacities of a plan's leaves, as fractions of its own. Each may grow to its maximum.
   */
  public void resizeReservations(QueueConfig plan, Map<QueueConfig, Float> fractions) {
    for (QueueConfig leaf : plan.children()) {
      Objects.requireNonNull(leaf.configured(0)).setFractions(fractions.getOrDefault(leaf, 0f), 1);
    }
    resized(plan);
  }

  /** Removes the leaf of a reservation, which must have no applications. */
  public void removeReservation(QueueConfig leaf) {
    byPath.remove(leaf.path);
    named(leaf.name).remove(leaf);
    Objects.requireNonNull(leaf.parent).removeChild(leaf);
    listeners.forEach(listener -> listener.queueRemoved(leaf));
  }

  QueueConfig register(@Nullable QueueConfig parent, String name, QueueKind kind) {
    QueueConfig queue = new QueueConfig(this, parent, name, kind, queuesMade++);
    byPath.put(queue.path, queue);
    if (parent != null) {
      parent.addChild(queue);
    }
    if (!name.equals(QueuePathSyntax.ROOT)) {
      byName.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(queue);
    }
    return queue;
  }

  void workOutShares(QueueConfig queue) {
    QueueConfig parent = queue.parent;
    for (int label = 0; label < labels.size(); label++) {
      if (parent == null) {
        queue.setShare(label, rootShare(queue, label));
      } else if (settings.legacyMode()) {
        queue.setShare(label, legacyShares.of(queue, parent, label));
      } else {
        VectorShares.divide(this, parent, label);
      }
    }
    for (QueueConfig done :
        parent == null || settings.legacyMode() ? List.of(queue) : parent.children()) {
      done.byLabel.version = version;
    }
  }

  ManagedLeaves managed(QueueConfig parent) {
    return Objects.requireNonNull(managed.get(parent));
  }

  Resources total(int label) {
    return totals[label];
  }

  Resources clusterTotal() {
    return clusterTotal;
  }

  ResourceTypes types() {
    return topology.types();
  }

  private QueueShare rootShare(QueueConfig queue, int label) {
    ConfiguredCapacity own = queue.configured(label);
    Resources total = totals[label];
    return own == null
        ? QueueShare.none(types().zero())
        : new QueueShare(1, own.maximumFraction, total, total, own.minimumAmounts, total);
  }

  private QueueConfig add(QueueConfig parent, String name, QueueKind kind) {
    QueueConfig queue = register(parent, name, kind);
    reader.readCreated(queue);
    if (kind == QueueKind.MANAGED_LEAF) {
      managed(parent).assignCapacity(queue);
    }
    for (int label = 0; label < labels.size(); label++) {
      TreeReader.sumChildren(parent, label, types().zero());
    }
    version++;
    listeners.forEach(listener -> listener.queueAdded(queue));
    return queue;
  }

  private void resized(QueueConfig parent) {
    version++;
    // Outside the legacy mode, Hadoop refreshes a queue by dividing its parent's share again.
    QueueConfig top =
        settings.legacyMode() ? parent : Objects.requireNonNullElse(parent.parent, parent);
    listeners.forEach(listener -> listener.resized(top));
  }
}
