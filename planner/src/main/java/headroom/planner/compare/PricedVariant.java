package headroom.planner.compare;

import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Spread;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A variant whose nodes have prices, with a run for each of its seeds. Its figures are their means.
 *
 * @param keys the variant's, without the seed
 */
record PricedVariant(Map<String, String> keys, List<SeedRun> runs) {
  /** A smaller difference in cost or in a statistic is called none. */
  static final double NOTICEABLE = 0.01;

  /**
   * The run of one seed.
   *
   * @param shiftedCosts under each shift of timing
   * @param missesUnderShifts whether a shift of timing misses a target that the run meets
   */
  record SeedRun(
      Variant variant,
      Summary summary,
      List<TargetResult> verdicts,
      List<Double> shiftedCosts,
      boolean missesUnderShifts) {
    double cost() {
      return GroupFigures.cost(summary.cluster());
    }
  }

  String label() {
    return Variant.label(keys);
  }

  /** Returns the label for a sentence, in brackets if it holds commas itself. */
  String name() {
    return keys.size() > 1 ? "(" + label() + ")" : label();
  }

  double cost() {
    return mean(SeedRun::cost);
  }

  /** Returns the cost, with its range if the seed changes it. */
  String costInWords() {
    Spread bySeed = Spread.of(runs.stream().mapToDouble(SeedRun::cost));
    return Words.money(cost())
        + (bySeed.width() == 0
            ? ""
            : " (%s to %s by seed)"
                .formatted(Words.money(bySeed.low()), Words.money(bySeed.high())));
  }

  double value(Target statistic) {
    return mean(run -> statistic.value(run.summary));
  }

  double unfinished() {
    return mean(run -> GroupFigures.unfinished(run.summary.cluster()));
  }

  double missedDeadlines() {
    return mean(run -> GroupFigures.missedDeadlines(run.summary.cluster()));
  }

  long seedsThatMeet() {
    return runs.stream().filter(run -> TargetResult.allMet(run.verdicts)).count();
  }

  /** Returns whether it meets every target with at least nine seeds in ten. */
  boolean meets() {
    return 10 * seedsThatMeet() >= 9L * runs.size();
  }

  /** Returns the same if a run that misses under any shift of timing counts as a miss. */
  boolean meetsUnderShifts() {
    long seeds =
        runs.stream()
            .filter(run -> TargetResult.allMet(run.verdicts) && !run.missesUnderShifts)
            .count();
    return 10 * seeds >= 9L * runs.size();
  }

  boolean isBeyondHistory() {
    return runs.stream().anyMatch(run -> !BeyondHistory.warnings(run.summary).isEmpty());
  }

  /** Returns whether it saves more than 1%, and more than timing or the seed moves either bill. */
  boolean isClearlyCheaperThan(PricedVariant other) {
    return other.cost() - cost() > Math.max(NOTICEABLE * cost(), Math.max(doubt(), other.doubt()));
  }

  /** Returns whether it is no worse in anything, and better in cost or in a statistic. */
  boolean beats(PricedVariant other, List<Target> statistics) {
    return cost() <= other.cost()
        && unfinished() <= other.unfinished()
        && statistics.stream().allMatch(each -> value(each) <= other.value(each))
        && (cost() < other.cost()
            || statistics.stream().anyMatch(each -> value(each) < other.value(each)));
  }

  private double doubt() {
    if (runs.size() > 1) {
      var interval =
          ConfidenceInterval.of(
              keys, GroupFigures.COST, runs.stream().mapToDouble(SeedRun::cost).toArray());
      return interval.high() - interval.mean();
    }
    return runs.get(0).shiftedCosts.stream()
        .mapToDouble(shifted -> Math.abs(shifted - cost()))
        .max()
        .orElse(0);
  }

  private double mean(ToDoubleFunction<SeedRun> figure) {
    return runs.stream().mapToDouble(figure).average().orElseThrow();
  }
}
