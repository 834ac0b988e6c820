package headroom.reports.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An axis with its unit, and its range in that unit.
 *
 * @param whole whether it counts things, so that ticks between whole numbers mean nothing
 */
public record Side(Axis axis, Axis.Unit unit, double low, double high, boolean whole) {
  private static final double MARGIN = 0.05;
  private static final int MOST_LOG_TICKS = 6;

  /** Fits an axis to values. */
  static Side of(Axis axis, double[] values, boolean fromZero) {
    DoubleSummaryStatistics range =
        Arrays.stream(values)
            .filter(value -> Double.isFinite(value) && (value > 0 || !axis.logarithmic()))
            .summaryStatistics();
    Axis.Unit unit = axis.unit(Math.max(range.getMax(), -range.getMin()));
    double low = range.getCount() == 0 ? 1 : range.getMin() / unit.size();
    double high = range.getCount() == 0 ? 1 : range.getMax() / unit.size();
    if (axis.logarithmic()) {
      double lowPower = Math.floor(StrictMath.log10(low));
      double highPower = Math.max(lowPower + 1, Math.ceil(StrictMath.log10(high)));
      return new Side(
          axis, unit, StrictMath.pow(10, lowPower), StrictMath.pow(10, highPower), false);
    }
    boolean whole =
        axis.kind() == Axis.Kind.NUMBER
            && high > 1
            && Arrays.stream(values).noneMatch(value -> value > Math.floor(value));
    low = fromZero ? Math.min(0, low) : low;
    high = high > low ? high : low + 1;
    double margin = axis.kind() == Axis.Kind.TIME ? 0 : (high - low) * MARGIN;
    return new Side(axis, unit, low == 0 ? 0 : low - margin, high + margin, whole);
  }

  public String title() {
    return axis.title(unit);
  }

  /** Returns the ticks of a logarithmic axis: powers of ten, and 2 and 5 times them if few. */
  public double[] logTicks() {
    if (!axis.logarithmic()) {
      return new double[0];
    }
    int decades = (int) Math.round(StrictMath.log10(high / low));
    int stride = (decades + MOST_LOG_TICKS - 1) / MOST_LOG_TICKS;
    return IntStream.iterate(0, decade -> decade <= decades, decade -> decade + stride)
        .mapToDouble(decade -> decade == decades ? high : low * StrictMath.pow(10, decade))
        .flatMap(
            power ->
                decades <= 2 && power < high
                    ? DoubleStream.of(power, 2 * power, 5 * power)
                    : DoubleStream.of(power))
        .toArray();
  }

  double place(double value) {
    double placed = Double.isFinite(value) ? value / unit.size() : Double.NaN;
    return axis.logarithmic() ? Math.max(low, placed) : placed;
  }
}
