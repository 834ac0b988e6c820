package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Usage;
import headroom.engine.resources.Resources;
import headroom.engine.results.AppResult;
import headroom.engine.results.RunStart;
import headroom.engine.spec.Size;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Charge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The running totals of the cluster, a queue or a user. What is added also reaches its parent. */
final class GroupTotals {
  private static final double SECOND_MS = 1000;

  private final @Nullable GroupTotals parent;
  private final AppMeasures.Chain chain;
  private final List<GroupTotals> children = new ArrayList<>(0);
  private final int[] appsByState = new int[AppState.values().length];
  private final long[] unmetMsByCause = new long[Cause.values().length];
  private final UsageTotals usage = new UsageTotals();
  private final Peak usedMb = new Peak();
  private final Peak usedVcoreUnits = new Peak();
  private final Peak pendingMb = new Peak();
  private final Peak requestedMilliVcores = new Peak();
  private int apps;
  private long contentionMs;
  private double pendingMbOverSamples;

  /** The last of its own applications, without those of its children. */
  int latestEntry = AppMeasures.NONE;

  /** Amounts that are added for one time after another, and their largest sum for any one. */
  private static final class Peak {
    long timeMs;
    long sum;
    long highest;

    void add(long nowMs, long amount) {
      sum = (nowMs == timeMs ? sum : 0) + amount;
      timeMs = nowMs;

      highest = Math.max(highest, sum);
    }
  }

  private static final class UsageTotals {
    long containers;
    long preempted;
    long lost;
    double allocatedMbMs;
    double requestedMbMs;
    double allocatedVcoreUnitMs;
    double requestedMilliVcoreMs;
    double preemptedMbMs;
    double lostMbMs;
    double killedMbMs;
    double contentionTaskMs;

    void add(Usage usage) {
      containers += usage.containers();
      preempted += usage.preempted();
      lost += usage.lost();
      allocatedMbMs += usage.allocatedMbMs();
      requestedMbMs += usage.requestedMbMs();
      allocatedVcoreUnitMs += usage.allocatedVcoreUnitMs();
      requestedMilliVcoreMs += usage.requestedMilliVcoreMs();
      preemptedMbMs += usage.preemptedMbMs();
      lostMbMs += usage.lostMbMs();
      killedMbMs += usage.killedMbMs();
      contentionTaskMs += usage.contentionTaskMs();
    }
  }

  GroupTotals(@Nullable GroupTotals parent, AppMeasures.Chain chain) {
    this.parent = parent;
    this.chain = chain;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  void addUsage(Usage used) {
    for (GroupTotals group = this; group != null; group = group.parent) {
      group.usage.add(used);
    }
  }

  void addApp(AppResult app) {
    addUsage(app.usage());
    for (GroupTotals group = this; group != null; group = group.parent) {
      group.apps++;
      group.contentionMs += Math.round(app.usage().contentionMs());
      group.appsByState[app.state().ordinal()]++;

      for (Charge charge : app.charges()) {
        group.unmetMsByCause[charge.reason().cause().ordinal()] += charge.unmetMs();
      }
    }
  }

  void addUse(long timeMs, long samples, Resources used, Resources pending) {
    for (GroupTotals group = this; group != null; group = group.parent) {
      group.usedMb.add(timeMs, used.memoryMb());
      group.usedVcoreUnits.add(timeMs, used.vcores());
      group.pendingMb.add(timeMs, pending.memoryMb());
      group.pendingMbOverSamples += (double) samples * (double) pending.memoryMb();
    }
  }

  void addRequestedVcores(long timeMs, long milliVcores) {
    for (GroupTotals group = this; group != null; group = group.parent) {
      group.requestedMilliVcores.add(timeMs, milliVcores);
    }
  }

  long[] unmetMsByCause() {
    return unmetMsByCause.clone();
  }

  double allocatedMbMs() {
    return usage.allocatedMbMs;
  }

  /** Returns the figures that every group has, by name. */
  Map<String, Double> figures(AppMeasures log, RunStart start, long endMs) {
    Map<String, Double> figures = new LinkedHashMap<>();
    putCounts(figures);
    for (Measure measure : EnumSet.complementOf(EnumSet.of(Measure.LATE))) {
      putLateness(figures, log, measure);
    }
    putUse(figures, start.types().unitsPerWhole(), (double) Math.max(1, endMs));
    figures.put("pending_mb_s", pendingMbOverSamples * (double) start.sampleMs() / SECOND_MS);
    putLostWork(figures);
    // Last, so that the columns of older tables keep their places.
    putLateness(figures, log, Measure.LATE);
    return figures;
  }

  private void putCounts(Map<String, Double> figures) {
    figures.put("applications", (double) apps);
    for (AppState state : AppState.values()) {
      if (state != AppState.UNSUBMITTED) {
        figures.put(state.label(), (double) appsByState[state.ordinal()]);
      }
    }
    figures.put("containers", (double) usage.containers);
  }

  private void putLateness(Map<String, Double> figures, AppMeasures log, Measure measure) {
    double[] values = new double[apps];
    collect(log, measure, values);
    Arrays.sort(values);
    if (measure == Measure.LATE) {
      values = Arrays.stream(values).filter(lateMs -> !Double.isNaN(lateMs)).toArray();
      figures.put("deadlines", (double) values.length);
      figures.put(
          "missed_deadlines", (double) Arrays.stream(values).filter(lateMs -> lateMs > 0).count());
    }
    for (Aggregate aggregate : Aggregate.values()) {
      figures.put(aggregate.prefix() + measure.column(), aggregate.of(values));
    }
    double finiteSum = 0;
    int finite = 0;
    for (; finite < values.length && Double.isFinite(values[finite]); finite++) {
      finiteSum += values[finite];
    }
    figures.put("finite_mean_" + measure.column(), finiteSum / Math.max(1, finite));
  }

  private void collect(AppMeasures log, Measure measure, double[] into) {
    int filled = 0;
    Deque<GroupTotals> unvisited = new ArrayDeque<>(List.of(this));
    while (!unvisited.isEmpty()) {
      GroupTotals group = unvisited.pop();
      filled = log.copy(measure, chain, group.latestEntry, into, filled);
      unvisited.addAll(group.children);
    }
  }

  private void putUse(Map<String, Double> figures, double unitsPerVcore, double spanMs) {
    figures.put("mean_used_mb", usage.allocatedMbMs / spanMs);
    figures.put("peak_used_mb", (double) usedMb.highest);
    figures.put("peak_pending_mb", (double) pendingMb.highest);
    figures.put(
        "mean_rounding_mb", Math.max(0, usage.allocatedMbMs - usage.requestedMbMs) / spanMs);
    figures.put("mean_used_vcores", usage.allocatedVcoreUnitMs / unitsPerVcore / spanMs);
    figures.put("peak_used_vcores", (double) usedVcoreUnits.highest / unitsPerVcore);
    figures.put("mean_requested_vcores", usage.requestedMilliVcoreMs / Size.MILLI / spanMs);
    if (chain == AppMeasures.Chain.QUEUE) {
      figures.put("peak_requested_vcores", (double) requestedMilliVcores.highest / Size.MILLI);
    }
    figures.put("used_mb_s", usage.allocatedMbMs / SECOND_MS);
  }

  private void putLostWork(Map<String, Double> figures) {
    figures.put("preempted_containers", (double) usage.preempted);
    figures.put("preempted_mb_s", usage.preemptedMbMs / SECOND_MS);
    figures.put("lost_containers", (double) usage.lost);
    figures.put("lost_mb_s", usage.lostMbMs / SECOND_MS);
    figures.put("killed_mb_s", usage.killedMbMs / SECOND_MS);
    figures.put("contention_ms", (double) contentionMs);
    figures.put("contention_task_ms", Math.rint(usage.contentionTaskMs));
  }
}
