package headroom.reports.chart;

import java.util.List;

/** Something that is drawn in the page, and as one PNG and one SVG file. */
public sealed interface Figure permits Chart, BarChart, ChartGrid {
  String title();

  /** Returns the names of what is drawn, each once. */
  List<Key> legend();

  /** How one named thing is drawn. */
  record Key(String name, Style style, Color color) {}
}
