package headroom.reports.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** Named points. A y that is not finite leaves a gap. */
public record Series(Figure.LegendKey key, double[] x, double[] y, Steps steps) {
  public Series {
    if (x.length != y.length) {
      throw new IllegalArgumentException(
          key.name() + " has " + x.length + " x and " + y.length + " y");
    }
  }

  DoubleSummaryStatistics range() {
    return Arrays.stream(y).filter(Double::isFinite).summaryStatistics();
  }

  /** Returns the points at the given indexes. */
  Series at(int[] indexes) {
    return new Series(
        key,
        Arrays.stream(indexes).mapToDouble(i -> x[i]).toArray(),
        Arrays.stream(indexes).mapToDouble(i -> y[i]).toArray(),
        steps);
  }

  /** Returns the points that downsampling kept of a number of changes. */
  Series keeping(int[] indexes, int changes) {
    return new Series(
            key, x, y, new Steps(steps.lengthMs(), steps.summary(), indexes.length < changes))
        .at(indexes);
  }
}
