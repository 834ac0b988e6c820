package headroom.reports.stats;

import java.util.Locale;

/** The ways of summing up one measure over many applications. */
enum Aggregate {
  MEAN(0),
  P50(50),
  P95(95),
  P99(99),
  MAX(100);

  private final int percent;
  private final String prefix = name().toLowerCase(Locale.ROOT) + "_";

  Aggregate(int percent) {
    this.percent = percent;
  }

  String prefix() {
    return prefix;
  }

  /** Returns the figure for values in ascending order, or 0 if there are none. */
  double of(double[] sorted) {
    if (sorted.length == 0) {
      return 0;
    }
    return this == MEAN ? mean(sorted) : sorted[nearestRank(sorted.length) - 1];
  }

  /** In whole numbers, because 0.95 times a count can land a hair above the rank. */
  int nearestRank(int count) {
    return (int) ((count * (long) percent + 99) / 100);
  }

  private static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum / values.length;
  }
}
