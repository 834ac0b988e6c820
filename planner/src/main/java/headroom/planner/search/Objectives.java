package headroom.planner.search;

import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The objectives that commands search for. Under each, a run that loses work is never good. */
public final class Objectives {
  /** Targets are aimed below their bounds, so that they are likelier to hold on another day. */
  private static final double MARGIN = 0.2;

  /** Without targets, a queue needs more unless it is this much faster than the average. */
  private static final double NEAR_AVERAGE = 0.1;

  private static final double MARGIN_WEIGHT = 0.1;

  /** Of two runs that miss by as much in all, the one that misses fewer targets is better. */
  private static final double COST_OF_A_MISS = 0.02;

  /** The miss of a statistic that is infinite, and the cost of losing work. */
  private static final double HOPELESS = 20;

  /** Keeps the ratio of two times near 0 finite. */
  private static final double HEARTBEAT_MS = 1000;

  private static final String SLOWDOWN = "finite_mean_slowdown";

  private Objectives() {}

  /** Returns that of meeting all targets, and finishing all that the reference finishes. */
  public static Objective meeting(List<Target> targets, RunResult reference) {
    return run -> {
      Summary summary = run.summary();
      int lost = PairedApps.of(reference, run).lost().size();
      double cost = lost == 0 ? 0 : HOPELESS * (targets.size() + StrictMath.log(lost));
      boolean met = lost == 0;
      SortedMap<String, Double> missByQueue = new TreeMap<>();
      for (Target target : targets) {
        double miss = miss(target, target.group(summary));
        met &= target.value(summary) <= target.bound();
        cost += (miss > 0 ? COST_OF_A_MISS + miss : 0) + MARGIN_WEIGHT * Math.max(0, miss + MARGIN);
        Predicate<String> covered = target.queues(summary);
        busyLeaves(summary)
            .forEach(
                (path, leaf) -> {
                  if (covered.test(path)) {
                    missByQueue.merge(path, miss(target, leaf), Math::max);
                  }
                });
      }
      return new Score(met, cost, missByQueue);
    };
  }

  /** Returns that of finishing more applications than the reference, and then of less runtime. */
  public static Objective leastMeanRuntime(RunResult reference) {
    return run -> {
      PairedApps apps = PairedApps.of(reference, run);
      int lost = apps.lost().size();
      // Where nothing finishes in the reference, there is nothing to pair with.
      double runtime =
          apps.finishedInBoth() == 0
              ? StrictMath.log1p(run.summary().cluster().value("finite_mean_runtime"))
              : StrictMath.log(
                  (apps.after("mean_runtime") + HEARTBEAT_MS)
                      / (apps.before("mean_runtime") + HEARTBEAT_MS));
      double overall = Math.max(1, run.summary().cluster().value(SLOWDOWN));
      SortedMap<String, Double> missByQueue = new TreeMap<>();
      busyLeaves(run.summary())
          .forEach(
              (path, leaf) ->
                  missByQueue.put(
                      path,
                      GroupFigures.unfinished(leaf) > 0
                          ? 1
                          : NEAR_AVERAGE
                              + StrictMath.log(Math.max(1, leaf.value(SLOWDOWN)) / overall)));
      double work = lost > 0 ? lost + 1 : (double) -apps.recovered();
      return new Score(false, runtime + HOPELESS * work, missByQueue);
    };
  }

  private static double miss(Target target, GroupStatistics group) {
    double value = group.value(target.statistic());
    if (Double.isInfinite(value)) {
      return HOPELESS + (double) GroupFigures.unfinished(group) / (double) group.applications();
    }
    double least = StatisticColumns.isFactor(target.statistic()) ? Score.NOISE : HEARTBEAT_MS;
    return StrictMath.log((value + least) / (Math.max(0, target.bound()) + least));
  }

  private static Map<String, GroupStatistics> busyLeaves(Summary summary) {
    Map<String, GroupStatistics> leaves = QueuePaths.leaves(summary);
    leaves.values().removeIf(leaf -> leaf.applications() == 0);
    return leaves;
  }
}
