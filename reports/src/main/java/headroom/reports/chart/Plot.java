package headroom.reports.chart;

import headroom.reports.chart.Chart.ReferenceLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Chart} ready to draw: sorted, downsampled with its peaks kept, and in the units of its
 * axes. Stacked series hold their upper edge, and gaps are NaN.
 *
 * @param remark names the limits that lie too far above the rest to be drawn; may be empty
 * @param dates how to label the x axis, if it has real dates
 */
public record Plot(
    FittedAxis x,
    FittedAxis y,
    List<Series> series,
    List<ReferenceLine> lines,
    String remark,
    @Nullable DateScale dates) {
  /** A limit this many times above everything else would flatten the chart. */
  private static final int FAR_FACTOR = 4;

  /** A scatter plot needs more points than a curve to keep its shape. */
  private static final int POINTS_FACTOR = 4;

  /** The share of the height that is added above the curves for each line of the remark. */
  private static final double REMARK_ROOM = 0.17;

  static Plot of(Chart chart, int mostPoints) {
    List<Series> series = new ArrayList<>(stacked(chart.series, mostPoints));
    chart.series.stream()
        .filter(each -> each.key().style() != Style.STACKED)
        .forEach(each -> series.add(downsampled(sorted(each), mostPoints)));
    List<Series> far = farLimits(series);
    series.removeAll(far);
    FittedAxis x = FittedAxis.of(chart.x, values(series, chart.lines, true), false, 0);
    FittedAxis fromZero =
        FittedAxis.of(chart.y, values(series, chart.lines, false), true, far.size() * REMARK_ROOM);
    FittedAxis y =
        series.stream().anyMatch(each -> each.key().style() == Style.MARKS)
            ? fromZero.withRoomBelow()
            : fromZero;
    series.replaceAll(
        each -> new Series(each.key(), x.scaled(each.x()), y.scaled(each.y()), each.steps()));
    List<ReferenceLine> lines =
        chart.lines.stream()
            .filter(line -> Double.isFinite(line.value()))
            .distinct()
            .map(line -> scaled(line, line.vertical() ? x : y))
            .toList();
    String remark =
        far.stream().map(limit -> remark(chart.y, limit)).collect(Collectors.joining("\n"));
    DateScale dates =
        chart.origin == null ? null : DateScale.of(chart.origin, x.high() * x.unit().size());
    return new Plot(x, y, series, lines, remark, dates);
  }

  private static ReferenceLine scaled(ReferenceLine line, FittedAxis axis) {
    return new ReferenceLine(line.name(), line.vertical(), axis.scaled(line.value()));
  }

  private static List<Series> farLimits(List<Series> series) {
    double peak =
        series.stream()
            .filter(each -> each.key().style() != Style.LIMIT)
            .mapToDouble(each -> each.range().getMax())
            .max()
            .orElse(0);
    return series.stream()
        .filter(each -> each.key().style() == Style.LIMIT && each.range().getCount() > 0)
        .filter(limit -> peak > 0 && limit.range().getMin() > FAR_FACTOR * peak)
        .toList();
  }

  private static String remark(Axis axis, Series limit) {
    DoubleSummaryStatistics range = limit.range();
    String more = range.getMax() > range.getMin() ? " or more" : "";
    return "↑ " + limit.key().name() + ": " + axis.format(range.getMin()) + more;
  }

  private static double[] values(List<Series> series, List<ReferenceLine> lines, boolean ofX) {
    return DoubleStream.concat(
            series.stream().flatMapToDouble(each -> Arrays.stream(ofX ? each.x() : each.y())),
            lines.stream().filter(line -> line.vertical() == ofX).mapToDouble(ReferenceLine::value))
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

  private static Series downsampled(Series series, int mostPoints) {
    Style style = series.key().style();
    int[] indexes =
        style.stepped()
            ? Downsampling.changes(List.of(series.y()))
            : IntStream.range(0, series.y().length).toArray();
    return series.keeping(
        Downsampling.extremes(
            series.y(), indexes, style == Style.POINTS ? POINTS_FACTOR * mostPoints : mostPoints),
        indexes.length);
  }

  /**
   * Returns the upper edges of the stacked series, the topmost first, so that the lower ones are
   * painted over it. All keep the same points: those that the topmost needs.
   */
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
    int[] changes = Downsampling.changes(edges.stream().map(Series::y).toList());
    int[] indexes = Downsampling.extremes(edges.get(0).y(), changes, mostPoints);
    return edges.stream().map(edge -> edge.keeping(indexes, changes.length)).toList();
  }
}
