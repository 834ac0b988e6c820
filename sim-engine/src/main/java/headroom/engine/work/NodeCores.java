package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import headroom.engine.nodes.Node;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The tasks that compute on one node, and the weighted max-min sharing of its cores among them. */
final class NodeCores {
  /** Newton's method needs a handful, and one more for each cap that it passes. */
  private static final int MOST_STEPS = 100;

  private static final double TOLERANCE = 1e-12;

  final NodeGroup group;
  final int partition;
  private final ContentionSettings settings;
  private final double cores;
  private final long microCores;
  private final double capPerVcore;
  private final double recordedCapPerVcore;
  private final boolean capped;

  /** Those that keep their planned ends. */
  private final List<CpuTask> unslowed = new ArrayList<>();

  private final SlowedTasks slowed = new SlowedTasks();
  private long demandMicroCores;
  private int assumedTasks;

  /** The part of the demand that was measured on a real cluster, and its highest so far. */
  private long measuredMicroCores;

  long peakMeasuredMicroCores;

  /** What its tasks use beyond their demand: negative while they are slowed. */
  long extraMicroCores;

  /** Whether it waits to be shared anew. */
  boolean changed;

  NodeCores(Node node, ContentionSettings settings, double recordedCapPerVcore) {
    this.settings = settings;
    this.recordedCapPerVcore = recordedCapPerVcore;
    group = node.group();
    partition = node.partition().number();
    cores = settings.cgroups().cores(node.group());
    microCores = Math.round(cores * CpuDemand.MICRO);
    capPerVcore = settings.cgroups().capPerVcore(node.group());
    capped = Double.isFinite(capPerVcore) || Double.isFinite(recordedCapPerVcore);
  }

  void add(CpuTask task) {
    unslowed.add(task);
    count(task.demand, 1);
  }

  /** Returns the time that the task has lost. */
  double remove(CpuTask task, long nowMs) {
    count(task.demand, -1);
    if (task.slowed) {
      double lostMs = slowed.remove(task, nowMs);
      applyCgroup(task.container());
      return lostMs;
    }
    unslowed.remove(task);
    return 0;
  }

  /** Returns whether any task's end may move. A node without vcores has no known cores to share. */
  boolean needsSharing() {
    return microCores > 0
        && (demandMicroCores > microCores
            || !slowed.tasks().isEmpty()
            || extraMicroCores != 0
            || capped);
  }

  boolean hasAssumedUse() {
    return assumedTasks > 0;
  }

  /** Banks each task's progress, shares the cores anew, and queues the first ends. */
  void share(long nowMs, EventQueue<Event> ends) {
    boolean mayBeShort = demandMicroCores > microCores || capped;
    slowed.bank(nowMs);
    if (mayBeShort) {
      for (CpuTask task : unslowed) {
        slowed.add(task);
        applyCgroup(task.container());
      }
      unslowed.clear();
    }
    double unsharedCores =
        capped
            ? slowed.cores(Double.POSITIVE_INFINITY)
            : (double) demandMicroCores / CpuDemand.MICRO;
    boolean full = mayBeShort && unsharedCores > cores * (1 + TOLERANCE);
    double level = full ? level() : Double.POSITIVE_INFINITY;
    extraMicroCores =
        Math.round((full ? cores : unsharedCores) * CpuDemand.MICRO) - demandMicroCores;
    slowed.runAt(level, ends);
  }

  /** Returns whether a task goes at another speed than the workload gives it. */
  boolean altersSpeeds() {
    // Rounding alone makes up to a millionth of a core for each task.
    return Math.abs(extraMicroCores) > slowed.tasks().size() + 1;
  }

  List<CpuTask> tasks() {
    List<CpuTask> tasks = new ArrayList<>(unslowed);
    tasks.addAll(slowed.tasks());
    return tasks;
  }

  /** Follows each change in the tasks of a container. */
  private void applyCgroup(Container container) {
    boolean weighted = settings.cgroups().mode() != Cgroups.Mode.NONE;
    if (weighted || capped) {
      double vcores = (double) Math.max(1, container.size().vcores());
      slowed.limit(
          container,
          weighted ? OptionalDouble.of(vcores) : OptionalDouble.empty(),
          capPerVcore * vcores,
          recordedCapPerVcore * recordedVcores(container));
    }
  }

  private double recordedVcores(Container container) {
    double asked = Math.ceil((double) container.request().requested().milliVcores() / Size.MILLI);
    return settings.recordedCgroups().booksVcores()
        ? Math.max(Math.max(1, asked), (double) container.size().vcores())
        : 1;
  }

  /**
   * Returns the most cores for each unit of weight at which all uses fit. Their sum is concave in
   * that level, so Newton's method climbs to it from below.
   */
  private double level() {
    double level = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      double spare = cores - slowed.cores(level);
      if (spare <= cores * TOLERANCE) {
        break;
      }
      level += spare / slowed.slope(level);
    }
    return level;
  }

  private void count(CpuDemand demand, int sign) {
    demandMicroCores += sign * demand.microCores();
    if (demand.assumed()) {
      assumedTasks += sign;
    } else if (demand.recorded()) {
      measuredMicroCores += sign * demand.microCores();
      peakMeasuredMicroCores = Math.max(peakMeasuredMicroCores, measuredMicroCores);
    }
  }
}
