package headroom.reports.page;

import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.ChartGrid;
import headroom.reports.chart.Figure;
import headroom.reports.chart.Figure.LegendKey;
import headroom.reports.chart.Plot;
import headroom.reports.chart.Series;
import headroom.reports.chart.Steps;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Puts figures into the page. Bars are plain markup; curves are data that uPlot draws. */
final class FigureHtml {
  private static final int PANELS_AT_FIRST = 6;
  private static final int BARS_AT_FIRST = 16;
  private static final int LONGEST_NAME = 80;

  /** Charts of the full width are few, so they keep more points than the panels of a grid. */
  private static final int WIDE_FACTOR = 8;

  /** A series as {@code plots.js} reads it. Axes and reference lines go there as they are. */
  private record SeriesJson(
      String name,
      String style,
      boolean stepped,
      boolean dashed,
      String color,
      int key,
      Steps steps,
      List<Double> x,
      List<Double> y) {}

  private FigureHtml() {}

  static void render(Html parent, Figure figure, String note) {
    Html html = parent.add("figure");
    html.add("h3").text(figure.title());
    if (!note.isEmpty()) {
      html.add("p", "note").text(note);
    }
    Html legend = html.add("div", "legend");
    List<LegendKey> keys = figure.legend();
    for (LegendKey key : html.first(keys)) {
      Html entry =
          keys.size() > 1 ? legend.add("button").attr("aria-pressed", "false") : legend.add("span");
      entry.add("i", cssClass(key)).attr("style", "color:" + key.color().css());
      entry.text(key.name());
    }
    if (figure instanceof Chart chart) {
      addPlot(html, chart, keys, WIDE_FACTOR * html.detail().points());
    } else if (figure instanceof BarChart bars) {
      addBars(html, bars);
    } else if (figure instanceof ChartGrid grid) {
      addGrid(html, grid, keys);
    }
  }

  private static void addGrid(Html html, ChartGrid grid, List<LegendKey> keys) {
    Html panels = html.add("div", grid.inPairs() ? "grid pairs" : "grid").foldedAt(PANELS_AT_FIRST);
    for (Chart chart : html.first(grid.panels())) {
      Html panel = panels.add("div").about(chart.subject());
      panel.add("h4").text(chart.title());
      addPlot(panel, chart, keys, html.detail().points());
    }
    html.noteOmitted(grid.panels());
  }

  private static void addBars(Html html, BarChart chart) {
    Html rows = html.add("div", chart.isStacked() ? "bars stacked" : "bars");
    rows.foldedAt(Math.max(2, BARS_AT_FIRST / chart.barsInCategory()));
    double sharePerValue = chart.longest() > 0 ? 1 / chart.longest() : 0;
    List<String> categories = html.first(chart.categories());
    for (int category = 0; category < categories.size(); category++) {
      Html row = rows.add("div").about(chart.subject(category));
      row.add("span", "name").text(categories.get(category));
      addCategory(row.add("div"), chart, category, sharePerValue);
    }
    html.add("p", "axis").text(chart.axis().label());
    html.noteOmitted(chart.categories());
  }

  private static void addCategory(Html html, BarChart chart, int category, double sharePerValue) {
    for (int key = 0; key < chart.series().size(); key++) {
      BarChart.Bars bars = chart.series().get(key);
      String value = chart.axis().format(bars.values()[category]);
      double share = bars.length(category) * sharePerValue;
      String style =
          String.format(Locale.ROOT, "--share:%.4f;background:%s", share, bars.key().color().css());
      if (!chart.isStacked()) {
        Html line = html.add("div").attr("data-key", Integer.toString(key));
        line.add("i").attr("style", style);
        line.text(value);
      } else if (bars.length(category) > 0) {
        html.add("i")
            .attr("style", style)
            .attr("title", bars.key().name() + ": " + value)
            .attr("data-key", Integer.toString(key))
            .attr("data-value", value);
      }
    }
    if (chart.isStacked()) {
      html.add("span", "total").text(chart.axis().format(chart.length(category)));
    }
  }

  private static void addPlot(Html html, Chart chart, List<LegendKey> keys, int mostPoints) {
    Plot plot = chart.plot(mostPoints);
    html.add("div", plot.x().quantity() == Axis.Quantity.TIME ? "plot" : "plot tall")
        .attr("role", "application")
        .attr("aria-roledescription", "chart")
        .attr("tabindex", "0")
        .attr("aria-label", chart.title())
        .addJson(
            Json.object(
                "x", plot.x(),
                "y", plot.y(),
                "dates", plot.dates(),
                "remark", Words.printable(plot.remark(), LONGEST_NAME),
                "series",
                    html.first(plot.series()).stream().map(each -> series(each, keys)).toList(),
                "lines", html.first(plot.lines())));
  }

  private static SeriesJson series(Series series, List<LegendKey> keys) {
    LegendKey key = series.key();
    return new SeriesJson(
        Words.printable(key.name(), LONGEST_NAME),
        cssClass(key),
        key.style().stepped(),
        key.style().dashed(),
        key.color().css(),
        keys.indexOf(key),
        series.steps(),
        rounded(series.x(), 1e5),
        rounded(series.y(), 1e4));
  }

  private static List<Double> rounded(double[] values, double stepsPerUnit) {
    return Arrays.stream(values)
        .mapToObj(value -> Math.rint(value * stepsPerUnit) / stepsPerUnit)
        .toList();
  }

  private static String cssClass(LegendKey key) {
    return key.style().name().toLowerCase(Locale.ROOT);
  }
}
