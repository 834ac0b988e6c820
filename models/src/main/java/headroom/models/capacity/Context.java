package headroom.models.capacity;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Partition;
import headroom.engine.cluster.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.DefaultCalculator;
import headroom.models.capacity.config.SchedulerSettings;
import headroom.models.capacity.limits.Hadoop35Rules;
import headroom.models.capacity.limits.LimitRules;
import headroom.models.yarn.YarnContext;
import java.util.List;

/** What all parts of one Capacity Scheduler share. */
final class Context {
  static final int DEFAULT_PARTITION = 0;

  final YarnContext yarn;
  final Cluster cluster;
  final Topology topology;
  final Calculator calculator;
  final SchedulerSettings settings;
  final LimitRules rules;
  final Pace pace;
  final Resources none;
  final Resources minimum;
  final int partitions;

  /** The labelled partitions whose idle room unlabelled requests may borrow. */
  final List<Partition> lendingPartitions;

  final boolean mastersMayBorrow;

  /** Under the default calculator, the methods below go straight to the memory. */
  private final boolean memoryOnly;

  Context(YarnContext yarn, Calculator calculator, SchedulerSettings settings) {
    this.yarn = yarn;
    this.calculator = calculator;
    this.settings = settings;
    memoryOnly = calculator instanceof DefaultCalculator;
    cluster = yarn.cluster();
    topology = yarn.topology();
    rules =
        yarn.input()
            .scenario()
            .options()
            .find("limit-rules")
            .map(choice -> yarn.input().plugins().named(LimitRules.class, choice))
            .orElseGet(Hadoop35Rules::new);
    pace = new Pace(yarn);
    none = topology.types().zero();
    minimum = settings.minimumAllocation();
    partitions = topology.partitions().size();
    lendingPartitions =
        topology.partitions().stream().filter(partition -> !partition.exclusive()).toList();
    mastersMayBorrow =
        yarn.properties()
            .flag("yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation", false);
  }

  /** Every request may run anywhere, so each proposal counts as off-switch. */
  int proposalsPerHeartbeat() {
    int assignments =
        settings.maxAssignments() == -1 ? Integer.MAX_VALUE : settings.maxAssignments();
    return settings.assignMultiple()
        ? Math.max(1, Math.min(assignments, settings.maxOffSwitchAssignments()))
        : 1;
  }

  Tally newTally() {
    return new Tally(none);
  }

  Tally[] tallyForEachPartition() {
    Tally[] tallies = new Tally[partitions];
    for (int partition = 0; partition < partitions; partition++) {
      tallies[partition] = newTally();
    }
    return tallies;
  }

  /** Compares as shares of the whole cluster, which Hadoop does even within a partition. */
  int compare(Resources a, Resources b) {
    return memoryOnly
        ? Long.compare(a.memoryMb(), b.memoryMb())
        : calculator.compare(topology.total(), a, b);
  }

  Resources min(Resources a, Resources b) {
    return memoryOnly
        ? (a.memoryMb() <= b.memoryMb() ? a : b)
        : calculator.min(topology.total(), a, b);
  }

  Resources max(Resources a, Resources b) {
    return memoryOnly
        ? (a.memoryMb() >= b.memoryMb() ? a : b)
        : calculator.max(topology.total(), a, b);
  }

  boolean fitsIn(Resources amount, Resources room) {
    return memoryOnly ? amount.memoryMb() <= room.memoryMb() : calculator.fitsIn(amount, room);
  }

  /** Sets a total to {@code a + b}, rounded down to the minimum allocation. */
  void setRoundedSum(Tally sum, Resources a, Resources b) {
    if (memoryOnly) {
      DefaultCalculator.setResult(
          sum, Arithmetic.roundDown(a.memoryMb() + b.memoryMb(), minimum.memoryMb()));
    } else {
      sum.set(calculator.roundDown(a.plus(b), minimum));
    }
  }
}
