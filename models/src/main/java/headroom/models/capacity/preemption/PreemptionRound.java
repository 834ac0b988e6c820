package headroom.models.capacity.preemption;

import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.capacity.config.PreemptionSettings;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.queues.CapacityAccounting;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityLeaf;
import headroom.models.capacity.queues.CapacityQueues;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.NodeReservation;
import headroom.models.capacity.queues.UserLimits;
import headroom.models.yarn.NodeOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the monitor: a snapshot of the queues, the budget, and what has been chosen. A queue
 * without active applications neither gives nor takes, so it has no snapshot.
 */
final class PreemptionRound {
  final CapacityQueues queues;
  final CapacityAccounting accounting;
  final Resources zero;

  /** The nodes that are present, in the order in which Hadoop visits them. */
  final NodeOrder nodes;

  final PreemptionSettings settings;
  final Calculator calculator;

  /** Compares against the whole cluster. */
  final ResourceComparisons comparisons;

  final long nowMs;

  /** What may still be taken in this round. */
  final MutableResources budget;

  final SelectedVictims chosen = new SelectedVictims();
  final List<NodeReservation> dropped = new ArrayList<>();

  /** Whether a later round may choose more even if nothing changes. */
  boolean dependsOnTime;

  /** Whether Hadoop's selectors would have thrown. Only the dropped reservations then count. */
  private boolean aborted;

  private final Cluster cluster;
  private final AmbiguousNames ambiguousNames;
  final VisitOrder orders;

  /** The root's snapshot in each partition. */
  final List<QueueSnapshot> roots = new ArrayList<>();

  private final Map<QueueConfig, QueueSnapshot[]> leafSnapshots = new HashMap<>();

  private final List<Set<QueueSnapshot>> underserved = new ArrayList<>();

  /** The leaves that have snapshots, in the order in which Hadoop visits them. */
  final List<QueueConfig> leaves;

  private SelectedVictims latest = new SelectedVictims();

  PreemptionRound(
      CapacityQueues queues,
      PreemptionSettings settings,
      NodeOrder nodes,
      VisitOrder orders,
      AmbiguousNames ambiguousNames) {
    this.ambiguousNames = ambiguousNames;
    this.queues = queues;
    this.settings = settings;
    this.orders = orders;
    this.nodes = nodes;
    cluster = queues.context.cluster;
    accounting = queues.context.accounting;
    zero = queues.context.none;
    nowMs = cluster.nowMs();
    calculator = queues.context.calculator;
    Topology topology = cluster.topology();
    comparisons = queues.context.comparisons;
    budget = new MutableResources(Arithmetic.scale(topology.total(), settings.partPerRound()));
    for (Partition partition : topology.partitions()) {
      underserved.add(new LinkedHashSet<>());
      QueueSnapshot root = snapshot(queues.tree.root, partition);
      if (root != null) {
        roots.add(root);
      }
    }
    leaves = orders.leaves.stream().filter(leafSnapshots::containsKey).toList();
  }

  /** Runs a selector, and returns what it has chosen. */
  SelectedVictims run(Consumer<PreemptionRound> selector) {
    latest = new SelectedVictims();
    if (!aborted) {
      selector.accept(this);
    }
    return latest;
  }

  void choose(Victim victim) {
    chosen.add(victim);
    latest.add(victim);
  }

  List<Partition> partitions() {
    return orders.partitions;
  }

  QueueSnapshot snapshotOf(QueueConfig leaf, Partition partition) {
    return Objects.requireNonNull(leafSnapshots.get(leaf))[partition.number()];
  }

  QueueSnapshot snapshotOf(Victim victim) {
    return snapshotOf(victim.leaf(), victim.node().partition());
  }

  /** Returns a node's containers, in order of allocation. */
  List<Victim> victimsOn(Node node) {
    return cluster.containersOn(node).stream().map(Victim::of).toList();
  }

  /** Returns the leaves that asked for more than they were first given, the least served first. */
  Set<QueueSnapshot> underserved(Partition partition) {
    return underserved.get(partition.number());
  }

  void abort() {
    aborted = true;
  }

  boolean isAborted() {
    return aborted;
  }

  /** Returns the leaf of a victim if Hadoop can find it by the name that the victim has for it. */
  @Nullable QueueConfig namedLeafOf(Victim victim) {
    return ambiguousNames.hides(victim.leaf(), victim.createdMs()) ? null : victim.leaf();
  }

  /** Aborts the round if a leaf's name was ambiguous at a time. */
  void lookUpByName(QueueConfig leaf, long timeMs) {
    if (!aborted && ambiguousNames.hides(leaf, timeMs)) {
      abort();
      ambiguousNames.warnOfAbortedRound(leaf);
    }
  }

  /** Deducts the victims of earlier selectors from what to preempt. This may abort the round. */
  void deductChosen() {
    for (Victim victim : chosen.all()) {
      lookUpByName(victim.leaf(), victim.createdMs());
      QueueSnapshot snapshot = snapshotOf(victim);
      snapshot.toPreempt = deducted(snapshot.toPreempt, victim);
    }
  }

  /** Hadoop does not deduct a victim that would cover the whole amount. */
  Resources deducted(Resources toPreempt, Victim victim) {
    return comparisons.against(victim.node().partition().total()).exceeds(toPreempt, victim.size())
        ? toPreempt.minus(victim.size())
        : toPreempt;
  }

  private @Nullable QueueSnapshot snapshot(QueueConfig queue, Partition partition) {
    QueueSnapshot snapshot = queue.isLeaf() ? leafSnapshot(queue, partition) : null;
    for (QueueConfig child : queue.children()) {
      QueueSnapshot ofChild = snapshot(child, partition);
      if (ofChild != null) {
        snapshot = snapshot != null ? snapshot : newSnapshot(queue, partition);
        snapshot.addChild(ofChild);
      }
    }
    if (snapshot != null) {
      snapshot.splitExcess(comparisons.against(partition.total()), zero);
    }
    return snapshot;
  }

  private @Nullable QueueSnapshot leafSnapshot(QueueConfig queue, Partition partition) {
    CapacityLeaf leaf = queues.leaf(queue);
    if (leaf.activeApps.all.size() == 0) {
      return null;
    }
    QueueSnapshot snapshot = newSnapshot(queue, partition);
    Map<LeafUser, Demand> demands = new LinkedHashMap<>();
    for (CapacityAttempt attempt : leaf.activeApps.all.toList()) {
      Demand demand =
          demands.computeIfAbsent(
              attempt.user,
              unused -> new Demand(queues.context.newTotal(), queues.context.newTotal()));
      Resources pending = attempt.pending(partition);
      if (!pending.isZero()) {
        demand.all.add(pending);
        demand.unreserved.add(pending.minus(attempt.reservedIn(partition.number())).max(zero));
      }
    }
    // Reading a limit refreshes its cache, so it is read for users without demand too.
    demands.forEach(
        (user, demand) -> {
          Resources available =
              leaf.userLimits
                  .refreshedLimit(user, partition, UserLimits.LimitFor.ACTIVE_USERS)
                  .minus(user.usedIn(partition.number()))
                  .max(zero);
          snapshot.pending.add(available.min(demand.all));
          snapshot.pendingUnreserved.add(available.min(demand.unreserved));
        });
    leafSnapshots
            .computeIfAbsent(queue, unused -> new QueueSnapshot[orders.partitions.size()])[
            partition.number()] =
        snapshot;
    return snapshot;
  }

  private record Demand(MutableResources all, MutableResources unreserved) {}

  private QueueSnapshot newSnapshot(QueueConfig queue, Partition partition) {
    return new QueueSnapshot(
        queue, partition, queues.used(queue, partition).snapshot(), orders.isExempt(queue), zero);
  }
}
