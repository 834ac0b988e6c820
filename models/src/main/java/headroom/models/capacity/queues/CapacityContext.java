package headroom.models.capacity.queues;

import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.capacity.config.CapacitySettings;
import headroom.models.capacity.limits.LimitRules;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.YarnContext;
import java.util.Arrays;
import java.util.List;

/** What all parts of one Capacity Scheduler share. */
public final class CapacityContext {
  public static final int DEFAULT_PARTITION = 0;

  public final YarnContext yarn;
  public final Cluster cluster;
  public final Topology topology;
  public final Calculator calculator;

  /** Against the whole cluster, which Hadoop compares with even within a partition. */
  public final ResourceComparisons comparisons;

  public final CapacitySettings settings;
  public final LimitRules rules;
  public final CapacityHeartbeatFilter filter;
  public final Resources none;
  public final Resources minimum;
  public final int partitions;

  /** The non-exclusive partitions, whose idle resources unlabelled requests may borrow. */
  public final List<Partition> lendingPartitions;

  private final boolean parentMaximumCapsLimit;
  public final CapacityRequests requests;
  public final ParallelApps parallelApps;
  public final CapacityAccounting accounting;

  @SuppressWarnings("NullAway") // The last three parts read only what is set before them.
  public CapacityContext(YarnContext yarn, CapacitySettings settings) {
    this.yarn = yarn;
    calculator = settings.calculator();
    this.settings = settings;
    cluster = yarn.cluster();
    topology = yarn.topology();
    rules = settings.limitRules();
    parentMaximumCapsLimit = settings.follows(ReleaseRule.PARENT_MAXIMUM_CAPS_LIMIT);
    filter = new CapacityHeartbeatFilter(yarn);
    none = topology.types().zero();
    minimum = yarn.settings().minimumAllocation();
    comparisons = new ResourceComparisons(calculator, topology.total());
    partitions = topology.partitions().size();
    lendingPartitions =
        topology.partitions().stream().filter(partition -> !partition.exclusive()).toList();
    requests = new CapacityRequests(this);
    parallelApps = new ParallelApps(settings);
    accounting = new CapacityAccounting(this);
  }

  /** Returns the part of a parent's limit that it has to hand down. */
  public Resources limitOfParent(Resources limit, Resources maximum) {
    return parentMaximumCapsLimit ? comparisons.min(limit, maximum) : limit;
  }

  /** Returns how far a child may grow. Mirrors Hadoop's {@code getResourceLimitsOfChild}. */
  public Resources limitOfChild(Resources usedAndAvailable, Resources maximum) {
    return calculator.roundDown(
        parentMaximumCapsLimit
            ? usedAndAvailable
            : comparisons.min(usedAndAvailable, calculator.roundDown(maximum, minimum)),
        minimum);
  }

  public MutableResources newTotal() {
    return new MutableResources(none);
  }

  MutableResources[] totalForEachPartition() {
    MutableResources[] totals = new MutableResources[partitions];
    Arrays.setAll(totals, partition -> newTotal());
    return totals;
  }
}
