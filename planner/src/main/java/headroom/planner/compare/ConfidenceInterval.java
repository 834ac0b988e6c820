package headroom.planner.compare;

import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.planner.run.StatisticColumns;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The mean of a statistic over the seeds of one variant, with its 95% confidence interval.
 *
 * @param keys the variant's, without the seed
 */
public record ConfidenceInterval(
    Map<String, String> keys, String statistic, int seeds, double mean, double low, double high) {
  static final String TABLE = "confidence.csv";
  static final String SEED = "seed";

  private static final double LEVEL = 0.95;

  /** Returns an interval for each variant and statistic that the seed changes. */
  public static List<ConfidenceInterval> of(Comparison comparison) {
    return all(comparison).stream().filter(ConfidenceInterval::hasWidth).toList();
  }

  static void warnOfIdleSeeds(Comparison comparison, Warnings warnings) {
    if (!all(comparison).isEmpty() && of(comparison).isEmpty()) {
      warnings.add(
          Location.of("--vary"),
          "the seed has no effect here, so there is no confidence interval; it draws the copies"
              + " that a growth other than 1 adds, when spot nodes are lost, and the order of agents under Mesos");
    }
  }

  private boolean hasWidth() {
    return low < high;
  }

  /** Returns the same with the intervals that have no width. */
  static List<ConfidenceInterval> all(Comparison comparison) {
    Map<Map<String, String>, List<Summary>> seedsByKeys = new LinkedHashMap<>();
    for (Comparison.Finished variant : comparison.finished()) {
      seedsByKeys
          .computeIfAbsent(variant.variant().keysWithoutSeed(), unused -> new ArrayList<>())
          .add(variant.summary());
    }
    List<ConfidenceInterval> intervals = new ArrayList<>();
    seedsByKeys.forEach(
        (keys, runs) -> {
          for (String statistic : statistics(runs)) {
            intervals.add(
                of(
                    keys,
                    statistic,
                    runs.stream().mapToDouble(run -> run.cluster().value(statistic)).toArray()));
          }
        });
    return intervals;
  }

  private static List<String> statistics(List<Summary> runs) {
    List<String> statistics = new ArrayList<>(GroupStatistics.STATISTICS);
    if (GroupFigures.cost(runs.get(0).cluster()) > 0) {
      statistics.add(GroupFigures.COST);
    }
    return runs.size() < 2 ? List.of() : statistics;
  }

  /** Student's interval, cut off at 0. One infinite value makes it unbounded. */
  static ConfidenceInterval of(Map<String, String> keys, String statistic, double... values) {
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      double never = Double.POSITIVE_INFINITY;
      return new ConfidenceInterval(
          keys, statistic, values.length, never, Arrays.stream(values).min().orElse(never), never);
    }
    SummaryStatistics sample = new SummaryStatistics();
    Arrays.stream(values).forEach(sample::addValue);
    double t =
        new TDistribution(null, values.length - 1).inverseCumulativeProbability((1 + LEVEL) / 2);
    double margin = t * sample.getStandardDeviation() / Math.sqrt(values.length);
    return new ConfidenceInterval(
        keys,
        statistic,
        values.length,
        sample.getMean(),
        Math.max(0, sample.getMean() - margin),
        sample.getMean() + margin);
  }

  /** Says which variant has the shortest mean runtime, and whether the seeds make that certain. */
  static List<String> findings(List<ConfidenceInterval> all) {
    List<ConfidenceInterval> bestTwo =
        all.stream()
            .filter(interval -> interval.statistic.equals("mean_runtime"))
            .sorted(Comparator.comparingDouble(ConfidenceInterval::mean))
            .limit(2)
            .toList();
    if (all.stream().noneMatch(ConfidenceInterval::hasWidth)
        || Double.isInfinite(bestTwo.get(0).mean)) {
      return List.of();
    }
    ConfidenceInterval best = bestTwo.get(0);
    String figure =
        "mean runtime is "
            + best.text()
            + (best.hasWidth() ? ", with 95% confidence over " : ", under each of ")
            + best.seeds
            + " seeds.";
    if (bestTwo.size() == 1) {
      return List.of("The " + figure);
    }
    ConfidenceInterval next = bestTwo.get(1);
    return List.of(
        best.label() + " does best: its " + figure,
        "Next is "
            + next.label()
            + ", with "
            + next.text()
            + (next.low <= best.high
                ? ". The intervals overlap, so the order may be chance."
                : ", which is clearly longer."));
  }

  public String label() {
    return keys.isEmpty() ? "all seeds" : Variant.label(keys);
  }

  /** Returns whether it is among the few statistics that a person is shown. */
  public boolean isHeadline() {
    return StatisticColumns.HEADLINE.contains(statistic) || statistic.equals(GroupFigures.COST);
  }

  /** Returns "4 min (3 min 10 s to 4 min 50 s)". */
  public String text() {
    if (!hasWidth()) {
      return StatisticColumns.format(statistic, mean);
    }
    return StatisticColumns.format(statistic, mean)
        + " ("
        + StatisticColumns.format(statistic, low)
        + " to "
        + StatisticColumns.format(statistic, high)
        + ")";
  }
}
