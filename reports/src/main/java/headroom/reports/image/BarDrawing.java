package headroom.reports.image;

import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.format.Words;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;

/** Turns a {@link BarChart} into JFreeChart's terms. */
final class BarDrawing {
  private static final int LONGEST_NAME = 70;
  private static final float NAME_SHARE_OF_WIDTH = 0.5f;
  private static final double ROOM_FOR_LABELS = 1.2;

  /** Names may be equal once they are cut, so the place is what tells categories apart. */
  private record Category(int place, String name) implements Comparable<Category> {
    @Override
    public int compareTo(Category other) {
      return Integer.compare(place, other.place);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private BarDrawing() {}

  /** Draws the first so many categories. */
  static JFreeChart of(BarChart chart, int categories) {
    Axis.Unit unit = chart.axis().unit(chart.longestReach());
    var values = new DefaultCategoryDataset();
    BarRenderer renderer = chart.isStacked() ? new StackedBarRenderer() : new BarRenderer();
    renderer.setBarPainter(new StandardBarPainter());
    renderer.setShadowVisible(false);
    renderer.setItemMargin(0);
    label(renderer, chart);
    for (int series = 0; series < chart.series().size(); series++) {
      BarChart.Bars bars = chart.series().get(series);
      renderer.setSeriesPaint(series, Theme.color(bars.key()));
      for (int place = 0; place < categories; place++) {
        values.addValue(
            bars.length(place) / unit.size(),
            Integer.valueOf(series),
            new Category(
                place, Theme.name(Words.printable(chart.categories().get(place), LONGEST_NAME))));
      }
    }
    CategoryAxis names = Theme.style(new CategoryAxis());
    names.setMaximumCategoryLabelWidthRatio(NAME_SHARE_OF_WIDTH);
    names.setLowerMargin(0.01);
    names.setUpperMargin(0.01);
    var lengths = Theme.linearAxis(Theme.name(chart.axis().title(unit)), false);
    lengths.setRange(
        0, chart.longestReach() > 0 ? chart.longestReach() / unit.size() * ROOM_FOR_LABELS : 1);
    var plot = new CategoryPlot(values, names, lengths, renderer);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    plot.setRangeGridlinePaint(Theme.GRID);
    plot.setRangeGridlineStroke(Theme.THIN);
    return Theme.frame(plot);
  }

  /** Writes its value after each bar, and the sum after a stacked one. */
  private static void label(BarRenderer renderer, BarChart chart) {
    renderer.setDefaultItemLabelGenerator(
        new StandardCategoryItemLabelGenerator() {
          @Override
          public String generateLabel(CategoryDataset values, int series, int category) {
            if (!chart.isStacked()) {
              return chart.axis().format(chart.series().get(series).values()[category]);
            }
            return series == chart.series().size() - 1
                ? chart.axis().format(chart.reach(category))
                : "";
          }
        });
    var after = new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT);
    renderer.setDefaultPositiveItemLabelPosition(after);
    renderer.setDefaultNegativeItemLabelPosition(after);
    renderer.setDefaultItemLabelFont(Theme.TEXT);
    renderer.setDefaultItemLabelPaint(Theme.MUTED);
    renderer.setDefaultItemLabelsVisible(true);
  }
}
