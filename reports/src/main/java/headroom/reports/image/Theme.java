package headroom.reports.image;

import headroom.reports.chart.Figure;
import headroom.reports.chart.Style;
import headroom.reports.format.Words;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Stroke;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.ui.RectangleInsets;

/** The look of chart files: quiet axes and a light grid, as in the page. */
final class Theme {
  static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 18);
  static final Font PANEL_TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
  static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Color INK = new Color(0x1C2530);
  static final Color MUTED = new Color(0x56616E);
  static final Color GRID = new Color(0xE4E8EC);
  static final Stroke THIN = new BasicStroke(1);

  private static final float LINE_WIDTH = 1.6f;
  private static final Stroke SOLID =
      new BasicStroke(LINE_WIDTH, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL);
  private static final Stroke DASHED =
      new BasicStroke(
          LINE_WIDTH, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {6, 4}, 0);
  private static final int AREA_ALPHA = 56;
  private static final int LONGEST_NAME = 100;

  static {
    // Otherwise the titles of upright axes reach an SVG file as outlines, and not as text.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
    TextUtils.setDrawStringsWithFontAttributes(false);
  }

  private Theme() {}

  static Color color(Figure.Key key) {
    return new Color(key.color().rgb());
  }

  static Color fill(Figure.Key key) {
    return key.style() == Style.AREA
        ? new Color(AREA_ALPHA << 24 | key.color().rgb(), true)
        : color(key);
  }

  static Stroke stroke(boolean dashed) {
    return dashed ? DASHED : SOLID;
  }

  static String name(String text) {
    return Words.printable(text, LONGEST_NAME).replace('\n', ' ');
  }

  private static NumberFormat numbers() {
    return new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT));
  }

  static NumberAxis linearAxis(String title, boolean whole) {
    NumberAxis axis = style(new NumberAxis(title));
    axis.setStandardTickUnits(new NumberTickUnitSource(whole, numbers()));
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

  static JFreeChart frame(Plot plot) {
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(new RectangleInsets(6, 4, 4, 24));
    var chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(null);
    return chart;
  }
}
