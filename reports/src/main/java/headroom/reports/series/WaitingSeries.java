package headroom.reports.series;

import headroom.engine.waits.Cause;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/**
 * How many applications waited for each cause, over time. Each bucket shows the one sample interval
 * in which the most waited, so that the causes add up to the total.
 */
public final class WaitingSeries {
  private final TimeBuckets buckets;
  private final TimeSeries total;
  private final Map<Cause, TimeSeries> byCause = new EnumMap<>(Cause.class);
  private final Map<Cause, Double> interval = new EnumMap<>(Cause.class);
  private long intervalStartMs;

  WaitingSeries(TimeBuckets buckets) {
    this.buckets = buckets;
    total = zeros();
  }

  /** Takes, in order of time, the waiting between two samples. */
  void add(long startMs, long endMs, Cause cause, double unmetMs) {
    if (startMs != intervalStartMs) {
      endInterval();
      intervalStartMs = startMs;
    }
    if (unmetMs > 0) {
      interval.merge(cause, unmetMs / (double) (endMs - startMs), Double::sum);
    }
  }

  /** Returns a series for each cause that any application waited for. */
  public Map<Cause, TimeSeries> byCause() {
    endInterval();
    return byCause;
  }

  public TimeSeries total() {
    endInterval();
    return total;
  }

  private void endInterval() {
    int bucket = buckets.indexOf(intervalStartMs);
    double waiting = interval.values().stream().mapToDouble(apps -> apps).sum();
    if (waiting > total.values[bucket]) {
      total.values[bucket] = waiting;
      interval.keySet().forEach(cause -> byCause.computeIfAbsent(cause, unused -> zeros()));
      byCause.forEach((cause, series) -> series.values[bucket] = interval.getOrDefault(cause, 0.0));
    }
    interval.clear();
  }

  private TimeSeries zeros() {
    var series =
        new TimeSeries(buckets, Math::max, buckets.coverSeveralSamples() ? "at the peak" : "mean");
    Arrays.fill(series.values, 0);
    return series;
  }
}
