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

/** Builds the JFreeChart of a {@link BarChart}. */
final class BarDrawing {
  private static final int LONGEST_NAME = 70;
  private static final float NAME_SHARE_OF_WIDTH = 0.5f;
  private static final double ROOM_FOR_LABELS = 1.2;

  /** Names may be equal once they are shortened, so categories are told apart by index. */
  private record Category(int index, String name) implements Comparable<Category> {
    @Override
    public int compareTo(Category other) {
      return Integer.compare(index, other.index);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private BarDrawing() {}

  /** Draws only the first {@code categories} categories. */
  static JFreeChart of(BarChart chart, int categories) {
    Axis.DisplayUnit unit = chart.axis().unit(chart.longest());
    var values = new DefaultCategoryDataset();
    BarRenderer renderer = chart.isStacked() ? new StackedBarRenderer() : new BarRenderer();
    renderer.setBarPainter(new StandardBarPainter());
    renderer.setShadowVisible(false);
    renderer.setItemMargin(0);
    addValueLabels(renderer, chart);
    for (int series = 0; series < chart.series().size(); series++) {
      BarChart.Bars bars = chart.series().get(series);
      renderer.setSeriesPaint(series, Theme.color(bars.key()));
      for (int index = 0; index < categories; index++) {
        String name = Theme.label(Words.printable(chart.categories().get(index), LONGEST_NAME));
        values.addValue(
            bars.length(index) / unit.size(), Integer.valueOf(series), new Category(index, name));
      }
    }
    CategoryAxis names = Theme.style(new CategoryAxis());
    names.setMaximumCategoryLabelWidthRatio(NAME_SHARE_OF_WIDTH);
    names.setLowerMargin(0.01);
    names.setUpperMargin(0.01);
    var lengths = Theme.linearAxis(Theme.label(chart.axis().title(unit)), false);
    lengths.setRange(0, chart.longest() > 0 ? chart.longest() / unit.size() * ROOM_FOR_LABELS : 1);
    var plot = new CategoryPlot(values, names, lengths, renderer);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    plot.setRangeGridlinePaint(Theme.GRID);
    plot.setRangeGridlineStroke(Theme.THIN);
    return Theme.frame(plot);
  }

  /** Writes its value after each bar, and the sum after a stacked one. */
  private static void addValueLabels(BarRenderer renderer, BarChart chart) {
    renderer.setDefaultItemLabelGenerator(
        new StandardCategoryItemLabelGenerator() {
          @Override
          public String generateLabel(CategoryDataset values, int series, int category) {
            if (!chart.isStacked()) {
              return chart.axis().format(chart.series().get(series).values()[category]);
            }
            // JFreeChart puts an empty part at the foot of the bar, so the label goes with the last
            // that is not.
            int last = chart.series().size() - 1;
            while (last > 0 && chart.series().get(last).length(category) == 0) {
              last--;
            }
            return series == last ? chart.axis().format(chart.length(category)) : "";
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
