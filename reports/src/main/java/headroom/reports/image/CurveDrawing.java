package headroom.reports.image;

import headroom.reports.chart.Chart;
import headroom.reports.chart.DateScale;
import headroom.reports.chart.Figure;
import headroom.reports.chart.FittedAxis;
import headroom.reports.chart.Plot;
import headroom.reports.chart.Series;
import headroom.reports.chart.Style;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYTitleAnnotation;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.DefaultXYDataset;

/** Builds the JFreeChart of a {@link Plot}. */
final class CurveDrawing {

  private static final double LABEL_ROW_HEIGHT = 16;
  private static final double HALF_A_DATE_PIXELS = 40;
  private static final double HIGHEST_WITH_ROOM_ABOVE = 0.5;

  private CurveDrawing() {}

  static JFreeChart of(Plot plot) {
    DateScale dates = plot.dates();
    var drawn =
        new XYPlot(
            null, dates == null ? axis(plot.x()) : dateAxis(plot.x(), dates), axis(plot.y()), null);
    drawn.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    drawn.setAxisOffset(RectangleInsets.ZERO_INSETS);
    drawn.setDomainGridlinePaint(Theme.GRID);
    drawn.setDomainGridlineStroke(Theme.THIN);
    drawn.setRangeGridlinePaint(Theme.GRID);
    drawn.setRangeGridlineStroke(Theme.THIN);
    int layer = 0;
    for (Series series : plot.series()) {
      Style style = series.key().style();
      var points = new DefaultXYDataset();
      points.addSeries(
          0, style.stepped() ? corners(series) : new double[][] {series.x(), series.y()});
      if (style == Style.AREA || style == Style.STACKED) {
        drawn.setDataset(layer, points);
        drawn.setRenderer(layer++, area(series.key()));
      }
      if (style != Style.STACKED) {
        drawn.setDataset(layer, points);
        drawn.setRenderer(layer++, line(series.key()));
      }
    }
    int row = 0;
    for (Chart.ReferenceLine line : plot.lines()) {
      addMarker(drawn, line, line.vertical() ? row++ : 0);
    }
    var remark = new TextTitle(plot.remark(), Theme.TEXT);
    remark.setPaint(Theme.MUTED);
    remark.setTextAlignment(HorizontalAlignment.RIGHT);
    if (!plot.remark().isEmpty()) {
      drawn.addAnnotation(new XYTitleAnnotation(1, 1, remark, RectangleAnchor.TOP_RIGHT));
    }
    return Theme.frame(drawn);
  }

  /** Returns the corners of steps. JFreeChart's step renderer would restart its dashes at each. */
  private static double[][] corners(Series steps) {
    double[][] corners = new double[2][Math.max(0, 2 * steps.x().length - 1)];
    Arrays.setAll(corners[0], i -> steps.x()[(i + 1) / 2]);
    Arrays.setAll(corners[1], i -> steps.y()[i / 2]);
    return corners;
  }

  private static XYItemRenderer area(Figure.LegendKey key) {
    var renderer = new XYAreaRenderer();
    renderer.setSeriesPaint(0, Theme.fill(key));
    // An outline keeps a spike narrower than a pixel visible.
    renderer.setOutline(key.style() == Style.STACKED);
    renderer.setSeriesOutlinePaint(0, Theme.color(key));
    renderer.setSeriesOutlineStroke(0, Theme.THIN);
    return renderer;
  }

  private static XYItemRenderer line(Figure.LegendKey key) {
    Style style = key.style();
    boolean onlyDots = style == Style.POINTS || style == Style.MARKS;
    var renderer = new XYLineAndShapeRenderer(!onlyDots, onlyDots || style == Style.DOTTED_LINE);
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setDrawOutlines(false);
    renderer.setSeriesPaint(0, Theme.color(key));
    renderer.setSeriesStroke(0, Theme.stroke(style.dashed()));
    renderer.setSeriesShape(0, style == Style.MARKS ? Theme.MARK : Theme.DOT);
    return renderer;
  }

  /** The label of each vertical line has a row of its own, since the lines may be close. */
  private static void addMarker(XYPlot drawn, Chart.ReferenceLine line, int row) {
    var marker = new ValueMarker(line.value(), Theme.MUTED, Theme.stroke(true));
    marker.setLabel(Theme.label(line.name()));
    marker.setLabelOffset(new RectangleInsets(3 + row * LABEL_ROW_HEIGHT, 3, 3, 3));
    marker.setLabelFont(Theme.TEXT);
    marker.setLabelPaint(Theme.INK);
    marker.setLabelBackgroundColor(Color.WHITE);
    if (line.vertical()) {
      marker.setLabelAnchor(RectangleAnchor.TOP_RIGHT);
      marker.setLabelTextAnchor(TextAnchor.TOP_LEFT);
      drawn.addDomainMarker(marker);
    } else {
      boolean above = line.value() < drawn.getRangeAxis().getUpperBound() * HIGHEST_WITH_ROOM_ABOVE;
      marker.setLabelAnchor(above ? RectangleAnchor.TOP_RIGHT : RectangleAnchor.BOTTOM_RIGHT);
      marker.setLabelTextAnchor(above ? TextAnchor.BOTTOM_RIGHT : TextAnchor.TOP_RIGHT);
      drawn.addRangeMarker(marker);
    }
  }

  private static ValueAxis axis(FittedAxis fitted) {
    String title = Theme.label(fitted.title());
    ValueAxis axis =
        fitted.logarithmic()
            ? logAxis(title, fitted.ticks())
            : Theme.linearAxis(title, fitted.wholeNumbers());
    axis.setRange(fitted.low(), fitted.high());
    return axis;
  }

  private static ValueAxis dateAxis(FittedAxis fitted, DateScale dates) {
    double unitMs = fitted.unit().size();
    var axis =
        new NumberAxis(dates.title()) {
          @Override
          public List<NumberTick> refreshTicks(
              Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
            return dates.ticks(fitted.high() * unitMs, area.getWidth()).stream()
                .map(
                    tick ->
                        dateTick(
                            tick.at() / unitMs,
                            tick.label(),
                            area.getWidth() * (1 - tick.at() / unitMs / fitted.high())))
                .toList();
          }
        };
    axis.setRange(fitted.low(), fitted.high());
    return Theme.style(axis);
  }

  /** A date that would reach past the right edge is cut to its time. */
  private static NumberTick dateTick(double at, String label, double pixelsToEdge) {
    return new NumberTick(
        at,
        pixelsToEdge < HALF_A_DATE_PIXELS ? label.substring(label.lastIndexOf(' ') + 1) : label,
        TextAnchor.TOP_CENTER,
        TextAnchor.TOP_CENTER,
        0);
  }

  /** JFreeChart's own ticks would be bare powers, and miss the ends of the range. */
  private static LogAxis logAxis(String title, List<FittedAxis.Tick> ticks) {
    return Theme.style(
        new LogAxis(title) {
          @Override
          public List<NumberTick> refreshTicks(
              Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
            TextAnchor anchor =
                RectangleEdge.isTopOrBottom(edge) ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
            return ticks.stream()
                .map(tick -> new NumberTick(tick.at(), tick.label(), anchor, anchor, 0))
                .toList();
          }
        });
  }
}
