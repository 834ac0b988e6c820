package headroom.models.capacity.config;

import headroom.engine.api.Plugins;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Source;
import headroom.models.calculator.Arithmetic;
import headroom.models.capacity.ordering.AppOrder;
import headroom.models.capacity.ordering.FairOrder;
import headroom.models.capacity.ordering.FifoOrder;
import headroom.models.release.ReleaseRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One queue's place in the tree and its settings, with inheritance and defaults applied. */
public final class QueueConfig {
  final LabelShares byLabel;

  /** Of a reservation's leaf: the entry in the scenario that gives its size. */
  @Nullable Source reservation;

  private final QueueTree tree;
  public final @Nullable QueueConfig parent;
  private final List<QueueConfig> children = new ArrayList<>();

  /** Its number: queues count from 0 as they are made, parents before children. */
  public final int index;

  public final String name;
  public final String path;
  public final QueueKind kind;
  public final QueueProperties properties;
  private final LabelAccess labels;

  /** The largest container as configured, before the largest node caps it. */
  public final Resources maximumAllocation;

  private final boolean stopped;
  final boolean ordersByPriority;

  /** Its priority among its siblings: 0 unless the parent orders by priority. */
  public final int priority;

  /** The priority of an application that has none of its own. */
  public final int defaultAppPriority;

  public final float userLimitPercent;

  /** Returns -1 if a user may take all that the queue may. */
  public final float userLimitFactor;

  private final float[] amPercents;
  public final int maxParallelApps;
  private final int ownMaxApplications;
  private final Map<String, Setting> userWeights;

  QueueConfig(
      QueueTree tree, @Nullable QueueConfig parent, String name, QueueKind kind, int index) {
    this.tree = tree;
    this.parent = parent;
    this.name = name;
    this.kind = kind;
    this.index = index;
    CapacitySettings global = tree.settings;
    properties =
        parent == null ? QueueProperties.ofRoot(global) : parent.properties.child(name, kind);
    for (String size : List.of("mb", "vcores")) {
      properties.find("maximum-allocation-" + size).ifPresent(tree.absentSettings::check);
    }
    path = properties.path();
    byLabel = new LabelShares(tree.labels.size(), tree.types().zero());
    labels = LabelAccess.read(properties, parent == null ? null : parent.labels, kind.isLeaf());
    maximumAllocation =
        MaximumAllocation.read(
            properties,
            parent == null ? global.maximumAllocation() : parent.maximumAllocation,
            global.maximumAllocation(),
            tree.types());
    boolean parentStopped = parent != null && parent.stopped;
    stopped =
        properties
            .find("state")
            .map(state -> isStopped(state, parentStopped))
            .orElse(parentStopped);
    ordersByPriority =
        !kind.isLeaf()
            && OrderingPolicies.ordersByPriority(
                properties, parent != null && parent.ordersByPriority, tree.warnings);
    int ownPriority = setting(QueueProperty.PRIORITY).asInt();
    priority = parent != null && parent.ordersByPriority ? ownPriority : 0;
    // Hadoop never reads the limits of a leaf from a parent, so they may hold anything there.
    userLimitPercent = kind.isLeaf() ? checked(QueueProperty.USER_LIMIT_PERCENT).asFloat() : 100;
    userLimitFactor = kind.isLeaf() ? checked(QueueProperty.USER_LIMIT_FACTOR).asFloat() : 1;
    ownMaxApplications = kind.isLeaf() ? setting(QueueProperty.MAX_APPLICATIONS).asInt() : -1;
    defaultAppPriority = kind.isLeaf() ? setting(QueueProperty.DEFAULT_APP_PRIORITY).asInt() : 0;
    maxParallelApps = setting(QueueProperty.MAX_PARALLEL_APPS).asInt();
    amPercents = new float[tree.labels.size()];
    // Hadoop's ReservationQueue never reads the AM share, which therefore stays 0.
    if (kind != QueueKind.RESERVATION) {
      for (int label = 0; label < amPercents.length; label++) {
        amPercents[label] =
            properties.resolve(QueueProperty.AM_PERCENT, tree.labels.get(label)).asFloat();
      }
    }
    userWeights = readUserWeights(properties, parent == null ? Map.of() : parent.userWeights);
    if (kind.isLeaf()) {
      userWeights.values().forEach(weight -> checkUserWeight(weight, userLimitPercent, path));
    }
  }

  public boolean isLeaf() {
    return kind.isLeaf();
  }

  /** Returns a live view, in the order of {@code queues} and then of creation. */
  public List<QueueConfig> children() {
    return Collections.unmodifiableList(children);
  }

  /** Returns whether {@code auto-queue-creation-v2} lets submissions create queues below it. */
  public boolean createsDynamicQueues() {
    return kind == QueueKind.DYNAMIC_PARENT
        || (kind == QueueKind.PARENT && properties.enablesCreation());
  }

  public boolean isStopped() {
    return stopped;
  }

  public boolean canAccess(Partition partition) {
    return labels.allows(partition.name());
  }

  /** Returns the label of requests that name none, if the queue has one. It may be empty. */
  public @Nullable String defaultLabel() {
    return labels.defaultLabel();
  }

  /** Returns the name of the ordering of this leaf's applications, and where it is set. */
  public Setting appOrdering() {
    return OrderingPolicies.ofApplications(properties, tree.warnings);
  }

  /** Returns that ordering, which may be a plug-in. */
  public AppOrder appOrder(Plugins plugins) {
    Setting policy = appOrdering();
    return switch (policy.value()) {
      // Hadoop's variants differ only for recovered applications and enforced partitions.
      case "fifo", "fifo-for-pending-apps", "fifo-with-partitions" -> new FifoOrder();
      case "fair" ->
          new FairOrder(properties.flag("ordering-policy.fair.enable-size-based-weight", false));
      default ->
          tree.pluggedOrders.computeIfAbsent(
              policy.value(), unused -> plugins.named(AppOrder.class, policy));
    };
  }

  public boolean disablesPreemption() {
    return setting(QueueProperty.DISABLE_PREEMPTION).asBoolean();
  }

  public boolean disablesIntraQueuePreemption() {
    return setting(QueueProperty.DISABLE_INTRA_QUEUE_PREEMPTION).asBoolean();
  }

  /** Returns whether this plan moves the applications of an ended reservation, or kills them. */
  public boolean movesOnExpiry() {
    return properties.flag("reservation-move-on-expiry", true);
  }

  public float userWeight(String user) {
    Setting weight = userWeights.get(user);
    return weight == null ? 1 : weight.asFloat();
  }

  public Source userWeightSource(String user) {
    Setting weight = userWeights.get(user);
    return weight != null
        ? Source.of(weight)
        : new Source(
            QueueProperties.PREFIX + path + ".user-settings." + user + ".weight", "1", null);
  }

  public float amPercent(Partition partition) {
    return amPercents[partition.number()];
  }

  /** Returns false for a leaf whose application limits Hadoop does not enforce. */
  public boolean limitsApplications() {
    return kind != QueueKind.MANAGED_LEAF
        || !tree.settings.follows(ReleaseRule.CREATED_LEAF_ADMITS_ALL);
  }

  /** Returns how many live applications this leaf admits. */
  public int maxApplications() {
    if (ownMaxApplications >= 0) {
      return ownMaxApplications;
    }
    CapacitySettings global = tree.settings;
    int perQueue = global.maxApplicationsPerQueue();
    if (!global.follows(ReleaseRule.APPLICATION_LIMIT_COUNTS_LABELS)) {
      return perQueue > 0 && !isAbsolute()
          ? perQueue
          : (int) ((perQueue > 0 ? perQueue : global.maxApplications()) * shareOfOnePartition());
    }
    int base =
        perQueue > 0 ? Math.min(perQueue, global.maxApplications()) : global.maxApplications();
    if ((perQueue > 0 && !isAbsolute()) || (!global.legacyMode() && tree.clusterTotal().isZero())) {
      return base;
    }
    int most = 0;
    for (int label = 0; label < byLabel.shares.length; label++) {
      if (configured(label) != null) {
        most = Math.max(most, (int) (base * share(label).absoluteCapacity()));
      }
    }
    return most;
  }

  /** Returns the share by which Hadoop 3.3 scales the limit on applications. */
  private float shareOfOnePartition() {
    QueueConfig above = Objects.requireNonNull(parent);
    QueueShare[] atCreation = byLabel.parentAtCreation;
    if (atCreation != null) {
      return tree.managed(above).templateFraction() * atCreation[0].absoluteCapacity();
    }
    int label = 0;
    if (isAbsolute()) {
      // Hadoop sets the limit once for each label of the parent, in hash order, and the last stays.
      for (String name : new HashSet<>(above.properties.configuredLabels())) {
        label = tree.labels.indexOf(name);
      }
    }
    return share(label).absoluteCapacity();
  }

  /** Returns whether its capacity is written as amounts. Hadoop 3.3 takes amounts of 0 for 0%. */
  boolean isAbsolute() {
    ConfiguredCapacity own = configured(0);
    return own != null
        && own.minimum != null
        && own.minimum.isAmounts()
        && (!own.minimumAmounts.isZero() || tree.settings.follows(ReleaseRule.CAPACITY_MODES));
  }

  /** Returns whether any of its properties speaks of the partition's label. */
  public boolean isConfiguredFor(Partition partition) {
    return configured(partition.number()) != null;
  }

  public QueueShare share(Partition partition) {
    return share(partition.number());
  }

  /** Returns the setting that is in force for the default partition, which may be a default. */
  private Setting setting(QueueProperty property) {
    return properties.resolve(property, "");
  }

  private Setting checked(QueueProperty property) {
    return tree.absentSettings.check(setting(property));
  }

  public Source source(QueueProperty property) {
    return properties.source(property, "");
  }

  public Source source(QueueProperty property, Partition partition) {
    if (kind == QueueKind.RESERVATION && property == QueueProperty.CAPACITY && parent != null) {
      return reservation != null ? reservation : parent.source(property, partition);
    }
    return properties.source(property, partition.name());
  }

  /** Returns the name under which to change a property for this queue, or for its template. */
  public String key(QueueProperty property) {
    return properties.key(property, "");
  }

  public String key(QueueProperty property, Partition partition) {
    return properties.key(property, partition.name());
  }

  @Override
  public String toString() {
    return path;
  }

  QueueShare share(int label) {
    if (byLabel.version != tree.version()) {
      tree.workOutShares(this);
    }
    return byLabel.shares[label];
  }

  void setShare(int label, QueueShare share) {
    // Use would be infinite against no guarantee, so Hadoop measures it against the template's.
    byLabel.shares[label] =
        kind == QueueKind.MANAGED_LEAF && share.absoluteCapacity() == 0 && parent != null
            ? share.withUsageBase(
                Arithmetic.scale(
                    tree.total(label), tree.managed(parent).templateAbsoluteCapacity(label)))
            : share;
  }

  @Nullable ConfiguredCapacity configured(int label) {
    return byLabel.configuredByLabel[label];
  }

  void addChild(QueueConfig child) {
    children.add(child);
  }

  void removeChild(QueueConfig child) {
    children.remove(child);
  }

  private static boolean isStopped(Setting state, boolean parentStopped) {
    return switch (state.value().strip().toUpperCase(Locale.ROOT)) {
      case "STOPPED" -> true;
      case "RUNNING" -> {
        if (parentStopped) {
          throw state.invalid(
              "is not allowed below a stopped queue",
              "stop this queue too, or remove the property");
        }
        yield false;
      }
      default -> throw state.invalid("is not a queue's state", "write RUNNING or STOPPED");
    };
  }

  private static Map<String, Setting> readUserWeights(
      QueueProperties properties, Map<String, Setting> inherited) {
    Map<String, Setting> weights = properties.ownUserWeights();
    if (weights.isEmpty()) {
      return inherited;
    }
    inherited.forEach(weights::putIfAbsent);
    return weights;
  }

  private static void checkUserWeight(Setting weight, float userLimitPercent, String path) {
    float heaviest = 100.0f / Math.min(100.0f, userLimitPercent);
    if (weight.asFloat() < 0 || weight.asFloat() > heaviest) {
      throw weight.invalid(
          "is not between 0 and "
              + Units.formatNumber(heaviest)
              + ", which is 100 over the minimum-user-limit-percent of "
              + path,
          "change the weight, or lower that percentage");
    }
  }
}
