package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import headroom.engine.nodes.Node;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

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

  /** Those that keep their planned ends, and the others, each in order of their start. */
  private final List<CpuTask> unslowed = new ArrayList<>();

  private final List<TaskProgress> slowed = new ArrayList<>();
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

  void remove(CpuTask task) {
    if (task.progress == null) {
      unslowed.remove(task);
    } else {
      slowed.remove(task.progress);
    }
    count(task.demand, -1);
  }

  /** Returns whether any task's end may move. A node without vcores has no known cores to share. */
  boolean needsSharing() {
    return microCores > 0
        && (demandMicroCores > microCores || !slowed.isEmpty() || extraMicroCores != 0 || capped);
  }

  boolean hasAssumedUse() {
    return assumedTasks > 0;
  }

  /** Banks each task's progress, shares the cores anew, and queues the first ends. */
  void share(long nowMs, EventQueue<Event> ends) {
    boolean mayBeShort = demandMicroCores > microCores || capped;
    if (mayBeShort) {
      for (CpuTask task : unslowed) {
        task.progress = new TaskProgress(task, nowMs);
        slowed.add(task.progress);
      }
      unslowed.clear();
    }
    for (TaskProgress task : slowed) {
      task.bank(nowMs);
    }
    if (mayBeShort && (capped || settings.cgroups().mode() != Cgroups.Mode.NONE)) {
      applyCgroups();
    }
    double unsharedCores =
        capped ? usedCores(Double.POSITIVE_INFINITY) : (double) demandMicroCores / CpuDemand.MICRO;
    boolean full = mayBeShort && unsharedCores > cores * (1 + TOLERANCE);
    double level = full ? level() : Double.POSITIVE_INFINITY;
    extraMicroCores =
        Math.round((full ? cores : unsharedCores) * CpuDemand.MICRO) - demandMicroCores;
    long firstEndMs = Scenario.NEVER;
    for (TaskProgress task : slowed) {
      firstEndMs = Math.min(firstEndMs, task.runAt(level));
    }
    for (TaskProgress task : slowed) {
      Event end = task.endAt(firstEndMs);
      if (end != null) {
        ends.add(end, firstEndMs);
      }
    }
  }

  /** Returns whether a task goes at another speed than the workload gives it. */
  boolean altersSpeeds() {
    // Rounding alone makes up to a millionth of a core for each task.
    return Math.abs(extraMicroCores) > slowed.size() + 1;
  }

  List<CpuTask> tasks() {
    List<CpuTask> tasks = new ArrayList<>(unslowed);
    slowed.forEach(progress -> tasks.add(progress.task));
    return tasks;
  }

  /** The threads of all tasks in a container divide its weight and its cap. */
  private void applyCgroups() {
    Map<Container, Double> threadsOf = new IdentityHashMap<>();
    for (TaskProgress progress : slowed) {
      threadsOf.merge(progress.task.container(), progress.task.demand.threads(), Double::sum);
    }
    for (TaskProgress progress : slowed) {
      Container container = progress.task.container();
      double threads = threadsOf.getOrDefault(container, 1.0);
      double vcores = Math.max(1, container.size().vcores());
      progress.limit(
          settings.cgroups().mode() == Cgroups.Mode.NONE ? 1 : vcores / threads,
          capPerVcore * vcores / threads,
          progress.task.demand.recorded()
              ? recordedCapPerVcore * recordedVcores(container) / threads
              : 1);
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
      double spare = cores - usedCores(level);
      if (spare <= cores * TOLERANCE) {
        break;
      }
      double slope = 0;
      for (TaskProgress task : slowed) {
        slope += task.slope(level);
      }
      level += spare / slope;
    }
    return level;
  }

  private double usedCores(double level) {
    double used = 0;
    for (TaskProgress task : slowed) {
      used += task.cores(level);
    }
    return used;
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
