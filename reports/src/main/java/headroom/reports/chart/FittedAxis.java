package headroom.reports.chart;

import headroom.reports.format.Words;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * An {@link Axis} with the unit that suits its values, and their range in that unit. The page's
 * script reads these components by name.
 *
 * @param wholeNumbers whether it counts things, so that ticks between whole numbers mean nothing
 * @param ticks empty for a linear axis, whose ticks the drawing library chooses
 */
public record FittedAxis(
    String title,
    Axis.Quantity quantity,
    Axis.DisplayUnit unit,
    boolean logarithmic,
    double low,
    double high,
    boolean wholeNumbers,
    List<Tick> ticks) {
  private static final double MARGIN = 0.05;
  private static final int LONGEST_TITLE = 100;

  /** A labelled position on an axis. */
  public record Tick(double at, String label) {}

  /** Fits an axis to values, and adds {@code extraRoom} times its length at the high end. */
  static FittedAxis of(Axis axis, double[] values, boolean fromZero, double extraRoom) {
    DoubleSummaryStatistics range =
        Arrays.stream(values)
            .filter(value -> Double.isFinite(value) && (value > 0 || !axis.logarithmic()))
            .summaryStatistics();
    Axis.DisplayUnit unit = axis.unit(Math.max(range.getMax(), -range.getMin()));
    String title = Words.printable(axis.title(unit), LONGEST_TITLE);
    if (range.getCount() == 0) {
      range.accept(unit.size());
    }
    double least = range.getMin();
    double most =
        axis.quantity() == Axis.Quantity.FRACTION ? Math.max(1, range.getMax()) : range.getMax();
    if (axis.logarithmic()) {
      LogScale scale =
          axis.quantity() == Axis.Quantity.DURATION ? LogScale.MILLISECONDS : LogScale.NUMBERS;
      double low = scale.floor(least);
      double high = scale.ceiling(low, most);
      List<Tick> ticks =
          Arrays.stream(scale.ticks(low, high))
              .mapToObj(tick -> new Tick(tick / unit.size(), axis.format(tick)))
              .toList();
      high += (high - low) * extraRoom;
      return new FittedAxis(
          title, axis.quantity(), unit, true, low / unit.size(), high / unit.size(), false, ticks);
    }
    double low = (fromZero ? Math.min(0, least) : least) / unit.size();
    double high = most / unit.size() > low ? most / unit.size() : low + 1;
    double margin = axis.quantity() == Axis.Quantity.TIME ? 0 : (high - low) * MARGIN;
    low -= low == 0 ? 0 : margin;
    high += margin + (high + margin - low) * extraRoom;
    boolean wholeNumbers =
        axis.quantity() == Axis.Quantity.NUMBER
            && most > 1
            && Arrays.stream(values).noneMatch(value -> value > Math.floor(value));
    return new FittedAxis(title, axis.quantity(), unit, false, low, high, wholeNumbers, List.of());
  }

  /** Returns it with a margin at the low end, so that a mark at 0 is drawn whole. */
  FittedAxis withRoomBelow() {
    return logarithmic
        ? this
        : new FittedAxis(
            title, quantity, unit, false, low - (high - low) * MARGIN, high, wholeNumbers, ticks);
  }

  /** Returns a value in the axis's unit; NaN if it is not finite. */
  double scaled(double value) {
    double scaled = Double.isFinite(value) ? value / unit.size() : Double.NaN;
    return logarithmic ? Math.max(low, scaled) : scaled;
  }

  double[] scaled(double[] values) {
    return Arrays.stream(values).map(this::scaled).toArray();
  }
}
