package headroom.reports.series;

import headroom.reports.chart.Chart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Figure.LegendKey;
import headroom.reports.chart.Series;
import headroom.reports.chart.Steps;
import headroom.reports.chart.Style;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** One figure over time, with a value for each of a run's {@link TimeBuckets}; NaN for none. */
public final class TimeSeries {
  private final TimeBuckets buckets;
  private final DoubleBinaryOperator choice;
  private final String summary;
  final double[] values;
  private long timeMs = -1;
  private double sum = Double.NaN;

  /**
   * Starts one without values.
   *
   * @param choice chooses between two samples in one bucket, such as the maximum
   * @param summary says in a word what a bucket's value is; empty if it is one sample
   */
  TimeSeries(TimeBuckets buckets, DoubleBinaryOperator choice, String summary) {
    this.summary = summary;
    this.buckets = buckets;
    this.choice = choice;
    values = new double[buckets.count()];
    Arrays.fill(values, Double.NaN);
  }

  /** Takes values in order of time. Those of one time add up to one sample. */
  void add(long atMs, double value) {
    if (atMs == timeMs) {
      sum += value;
    } else {
      endSample();
      timeMs = atMs;
      sum = value;
    }
  }

  /** Returns the highest value, or NaN if there is none. */
  public double peak() {
    endSample();
    return Arrays.stream(values).filter(Double::isFinite).max().orElse(Double.NaN);
  }

  /** Adds it to a chart, unless it has no value. A bucket without one is a gap, or 0 in an area. */
  public void addTo(Chart chart, String name, Style style, Color color) {
    if (!Double.isNaN(peak())) {
      double absent = style == Style.AREA ? 0 : Double.NaN;
      double[] steps = Arrays.copyOf(values, values.length + 1);
      steps[values.length] = values[values.length - 1];
      Arrays.setAll(steps, i -> Double.isNaN(steps[i]) ? absent : steps[i]);
      chart.add(
          new Series(
              new LegendKey(name, style, color),
              buckets.edgesMs(),
              steps,
              new Steps(buckets.bucketMs(), summary)));
    }
  }

  private void endSample() {
    if (!Double.isNaN(sum)) {
      int bucket = buckets.indexOf(timeMs);
      values[bucket] =
          Double.isNaN(values[bucket]) ? sum : choice.applyAsDouble(values[bucket], sum);
      sum = Double.NaN;
    }
  }
}
