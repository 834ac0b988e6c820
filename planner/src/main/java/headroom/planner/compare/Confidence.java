package headroom.planner.compare;

import headroom.planner.run.Statistics;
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
public record Confidence(
    Map<String, String> keys, String statistic, int seeds, double mean, double low, double high) {
  private static final String SEED = "seed";
  private static final double LEVEL = 0.95;

  /** Returns the intervals of all variants that ran under more than one seed. */
  public static List<Confidence> of(Comparison comparison) {
    Map<Map<String, String>, List<Summary>> seedsByKeys = new LinkedHashMap<>();
    for (Comparison.Finished variant : comparison.finished()) {
      Map<String, String> keys = new LinkedHashMap<>(variant.alternative().keys());
      keys.remove(SEED);
      seedsByKeys.computeIfAbsent(keys, unused -> new ArrayList<>()).add(variant.summary());
    }
    List<Confidence> intervals = new ArrayList<>();
    seedsByKeys.forEach(
        (keys, runs) -> {
          for (String statistic :
              runs.size() < 2 ? List.<String>of() : GroupStatistics.STATISTICS) {
            intervals.add(
                of(
                    keys,
                    statistic,
                    runs.stream().mapToDouble(run -> run.cluster().value(statistic)).toArray()));
          }
        });
    return intervals;
  }

  /** Student's interval, cut off at 0. One infinite value makes all three figures infinite. */
  static Confidence of(Map<String, String> keys, String statistic, double... values) {
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      double never = Double.POSITIVE_INFINITY;
      return new Confidence(keys, statistic, values.length, never, never, never);
    }
    SummaryStatistics sample = new SummaryStatistics();
    Arrays.stream(values).forEach(sample::addValue);
    double t =
        new TDistribution(null, values.length - 1).inverseCumulativeProbability((1 + LEVEL) / 2);
    double margin = t * sample.getStandardDeviation() / Math.sqrt(values.length);
    return new Confidence(
        keys,
        statistic,
        values.length,
        sample.getMean(),
        Math.max(0, sample.getMean() - margin),
        sample.getMean() + margin);
  }

  /** Says which variant has the shortest mean runtime, and whether the seeds make that certain. */
  static List<String> findings(List<Confidence> intervals) {
    List<Confidence> bestTwo =
        intervals.stream()
            .filter(interval -> interval.statistic.equals("mean_runtime"))
            .sorted(Comparator.comparingDouble(Confidence::mean))
            .limit(2)
            .toList();
    if (bestTwo.isEmpty()) {
      return List.of();
    }
    Confidence best = bestTwo.get(0);
    String figure =
        "mean runtime is " + best.text() + ", with 95% confidence over " + best.seeds + " seeds.";
    if (bestTwo.size() == 1) {
      return List.of("The " + figure);
    }
    Confidence next = bestTwo.get(1);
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
    return keys.isEmpty() ? "all seeds" : Alternative.label(keys);
  }

  /** Returns whether it is among the few statistics that a person is shown. */
  public boolean isHeadline() {
    return Statistics.HEADLINE.contains(statistic);
  }

  /** Returns "4 min (3 min 10 s to 4 min 50 s)". */
  public String text() {
    return Statistics.format(statistic, mean)
        + " ("
        + Statistics.format(statistic, low)
        + " to "
        + Statistics.format(statistic, high)
        + ")";
  }
}
