package headroom.reports.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A {@link Chart} ready to draw: sorted, thinned with its peaks kept, and in the units of its axes.
 * Stacked series hold their upper edge, and gaps are NaN.
 */
public record Plot(Side x, Side y, List<Series> series, List<Chart.Rule> rules) {
  /** A cloud needs more points than a curve to keep its shape. */
  private static final int POINTS_FACTOR = 4;

  /**
   * An axis with its unit and range.
   *
   * @param whole whether it counts things, so that ticks between whole numbers mean nothing
   */
  public record Side(Axis axis, Axis.Unit unit, double low, double high, boolean whole) {
    private static final double MARGIN = 0.05;

    /** Fits an axis to values, with a margin unless it is time. */
    static Side of(Axis axis, double[] values, boolean fromZero) {
      var range =
          Arrays.stream(values)
              .filter(v -> Double.isFinite(v) && (v > 0 || !axis.logarithmic()))
              .summaryStatistics();
      Axis.Unit unit = axis.unit(Math.max(range.getMax(), -range.getMin()));
      double low = range.getCount() == 0 ? 1 : range.getMin() / unit.size();
      double high = range.getCount() == 0 ? 1 : range.getMax() / unit.size();
      if (axis.logarithmic()) {
        double lowPower = Math.floor(Math.log10(low));
        return new Side(
            axis,
            unit,
            Math.pow(10, lowPower),
            Math.pow(10, Math.max(lowPower + 1, Math.ceil(Math.log10(high)))),
            false);
      }
      boolean whole =
          axis.kind() == Axis.Kind.NUMBER
              && high > 1
              && Arrays.stream(values).noneMatch(v -> v > Math.floor(v));
      low = fromZero ? Math.min(0, low) : low;
      high = high > low ? high : low + 1;
      double margin = axis.kind() == Axis.Kind.TIME ? 0 : (high - low) * MARGIN;
      return new Side(axis, unit, low == 0 ? 0 : low - margin, high + margin, whole);
    }

    public String title() {
      return axis.title(unit);
    }

    double place(double value) {
      double placed = Double.isFinite(value) ? value / unit.size() : Double.NaN;
      return axis.logarithmic() ? Math.max(low, placed) : placed;
    }
  }

  static Plot of(Chart chart, int mostPoints) {
    List<Series> series = new ArrayList<>(stacked(chart.series, mostPoints));
    chart.series.stream()
        .filter(each -> each.key().style() != Style.STACKED)
        .forEach(each -> series.add(thinned(sorted(each), mostPoints)));
    Side x = Side.of(chart.x, values(series, chart.rules, true), false);
    Side y = Side.of(chart.y, values(series, chart.rules, false), true);
    return new Plot(
        x,
        y,
        series.stream()
            .map(
                each ->
                    new Series(
                        each.key(),
                        Arrays.stream(each.x()).map(x::place).toArray(),
                        Arrays.stream(each.y()).map(y::place).toArray()))
            .toList(),
        chart.rules.stream()
            .filter(rule -> Double.isFinite(rule.value()))
            .map(
                rule ->
                    new Chart.Rule(
                        rule.name(),
                        rule.vertical(),
                        (rule.vertical() ? x : y).place(rule.value())))
            .toList());
  }

  private static double[] values(List<Series> series, List<Chart.Rule> rules, boolean ofX) {
    return DoubleStream.concat(
            series.stream().flatMapToDouble(each -> Arrays.stream(ofX ? each.x() : each.y())),
            rules.stream().filter(rule -> rule.vertical() == ofX).mapToDouble(Chart.Rule::value))
        .toArray();
  }

  private static Series sorted(Series series) {
    double[] x = series.x();
    return series.at(
        IntStream.range(0, x.length)
            .filter(i -> Double.isFinite(x[i]))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> x[i]))
            .mapToInt(i -> i)
            .toArray());
  }

  private static Series thinned(Series series, int mostPoints) {
    Style style = series.key().style();
    int[] places =
        style.stepped()
            ? Thinning.changes(List.of(series.y()))
            : IntStream.range(0, series.y().length).toArray();
    return series.at(
        Thinning.extremes(
            series.y(), places, style == Style.POINTS ? POINTS_FACTOR * mostPoints : mostPoints));
  }

  /** Returns the upper edges, thinned by the topmost, which comes first: the rest paint over it. */
  private static List<Series> stacked(List<Series> all, int mostPoints) {
    List<Series> edges = new ArrayList<>();
    for (Series series : all) {
      if (series.key().style() == Style.STACKED) {
        Series layer = sorted(series);
        double[] below = edges.isEmpty() ? new double[layer.y().length] : edges.get(0).y();
        Arrays.setAll(
            layer.y(), i -> below[i] + (Double.isFinite(layer.y()[i]) ? layer.y()[i] : 0));
        edges.add(0, layer);
      }
    }
    if (edges.isEmpty()) {
      return edges;
    }
    int[] places =
        Thinning.extremes(
            edges.get(0).y(), Thinning.changes(edges.stream().map(Series::y).toList()), mostPoints);
    return edges.stream().map(edge -> edge.at(places)).toList();
  }
}
