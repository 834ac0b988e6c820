package headroom.reports.image;

import headroom.reports.chart.Figure;
import headroom.reports.chart.Style;
import headroom.reports.format.Words;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleInsets;

/** The look of chart files: grey labels, no axis lines and a light grid, as in the page. */
final class Theme {
  static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 18);
  static final Font PANEL_TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
  static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Color INK = new Color(0x1C2530);
  static final Color MUTED = new Color(0x56616E);
  static final Color GRID = new Color(0xE4E8EC);
  static final Stroke THIN = new BasicStroke(1);
  static final Shape DOT = new Ellipse2D.Double(-3, -3, 6, 6);
  static final Shape MARK = new Ellipse2D.Double(-6, -6, 12, 12);

  private static final float LINE_WIDTH = 1.6f;
  private static final Stroke SOLID =
      new BasicStroke(LINE_WIDTH, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL);
  private static final Stroke DASHED =
      new BasicStroke(
          LINE_WIDTH, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {6, 4}, 0);
  private static final int MOST_LEGEND_KEYS = 40;
  private static final int AREA_ALPHA = 56;
  private static final int LONGEST_LABEL = 100;

  static {
    // Otherwise the titles of vertical axes reach an SVG file as outlines, and not as text.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
    TextUtils.setDrawStringsWithFontAttributes(false);
  }

  private Theme() {}

  static Color color(Figure.LegendKey key) {
    return new Color(key.color().rgb());
  }

  static Color fill(Figure.LegendKey key) {
    return key.style() == Style.AREA
        ? new Color(AREA_ALPHA << 24 | key.color().rgb(), true)
        : color(key);
  }

  static Stroke stroke(boolean dashed) {
    return dashed ? DASHED : SOLID;
  }

  /** Returns text as one short line that an SVG file can hold. */
  static String label(String text) {
    return Words.printable(text, LONGEST_LABEL).replace('\n', ' ');
  }

  static NumberAxis linearAxis(String title, boolean wholeNumbers) {
    var numbers = new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT));
    NumberAxis axis = style(new NumberAxis(title));
    axis.setStandardTickUnits(new NumberTickUnitSource(wholeNumbers, numbers));
    return axis;
  }

  static <A extends Axis> A style(A axis) {
    axis.setLabelFont(TEXT);
    axis.setLabelPaint(MUTED);
    axis.setTickLabelFont(TEXT);
    axis.setTickLabelPaint(MUTED);
    axis.setTickLabelInsets(new RectangleInsets(6, 5, 6, 5));
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
    return axis;
  }

  static LegendTitle legend(List<Figure.LegendKey> keys) {
    var items = new LegendItemCollection();
    for (Figure.LegendKey key : keys.stream().limit(MOST_LEGEND_KEYS).toList()) {
      Shape swatch =
          switch (key.style()) {
            case POINTS -> DOT;
            case MARKS -> MARK;
            case AREA, STACKED -> new Rectangle(-11, -4, 22, 9);
            default -> new Line2D.Double(-11, 0, 11, 0);
          };
      Stroke outline = stroke(key.style().dashed());
      items.add(
          new LegendItem(
              label(key.name()), null, null, null, swatch, fill(key), outline, color(key)));
    }
    var legend = new LegendTitle(() -> items);
    legend.setItemFont(TEXT);
    legend.setItemPaint(INK);
    legend.setItemLabelPadding(new RectangleInsets(1, 4, 1, 20));
    return legend;
  }

  /** Wraps a plot in a chart without a title, legend or background of its own. */
  static JFreeChart frame(Plot plot) {
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(new RectangleInsets(6, 4, 4, 24));
    var chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(null);
    return chart;
  }
}
