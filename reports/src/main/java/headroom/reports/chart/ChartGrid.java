package headroom.reports.chart;

import java.util.Collection;
import java.util.List;

/** Small charts of one kind under one legend. The first matter most; the last may be left out. */
public record ChartGrid(String title, List<Panel> panels) implements Figure {
  /** One small chart. */
  public record Panel(Subject subject, Chart chart) {}

  /** Returns a grid that the filter does not apply to. */
  public static ChartGrid of(String title, Collection<Chart> charts) {
    return new ChartGrid(
        title, charts.stream().map(chart -> new Panel(Subject.ANY, chart)).toList());
  }

  @Override
  public List<Key> legend() {
    return panels.stream().flatMap(panel -> panel.chart().legend().stream()).distinct().toList();
  }
}
