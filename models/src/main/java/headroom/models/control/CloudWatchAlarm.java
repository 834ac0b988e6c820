package headroom.models.control;

import headroom.engine.scaling.EmrRules;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One rule's alarm, with the data points that it still needs. */
final class CloudWatchAlarm {
  private final EmrRules.Alarm spec;
  private final int pointsPerPeriod;

  /** The latest points, oldest first. */
  private final Deque<Double> points = new ArrayDeque<>();

  CloudWatchAlarm(EmrRules.Alarm spec) {
    this.spec = spec;
    pointsPerPeriod = pointsPerPeriod(spec);
  }

  /** A period that is shorter than the metric's interval counts as one interval. */
  static int pointsPerPeriod(EmrRules.Alarm spec) {
    return (int) Math.max(1, spec.periodMs() / EmrRules.METRIC_INTERVAL_MS);
  }

  /** Returns for how long the condition must hold. */
  static long lengthMs(EmrRules.Alarm spec) {
    return EmrRules.METRIC_INTERVAL_MS * pointsPerPeriod(spec) * spec.periods();
  }

  /** Returns whether a metric that stayed at a value would raise an alarm. */
  static boolean isRaisedBy(EmrRules.Alarm spec, double value) {
    return holds(spec, DoubleStream.generate(() -> value).limit(pointsPerPeriod(spec)));
  }

  void add(double point) {
    points.add(point);
    if (points.size() > pointsPerPeriod * spec.periods()) {
      points.remove();
    }
  }

  boolean isRaised() {
    double[] values = points.stream().mapToDouble(Double::doubleValue).toArray();
    return values.length == pointsPerPeriod * spec.periods()
        && IntStream.range(0, spec.periods())
            .allMatch(
                period ->
                    holds(
                        spec,
                        Arrays.stream(
                            values, period * pointsPerPeriod, (period + 1) * pointsPerPeriod)));
  }

  private static boolean holds(EmrRules.Alarm spec, DoubleStream period) {
    DoubleSummaryStatistics all = period.summaryStatistics();
    double value =
        switch (spec.statistic()) {
          case AVERAGE -> all.getAverage();
          case SUM -> all.getSum();
          case MINIMUM -> all.getMin();
          case MAXIMUM -> all.getMax();
          case SAMPLE_COUNT -> (double) all.getCount();
        };
    return spec.operator().holds(value, spec.threshold());
  }
}
