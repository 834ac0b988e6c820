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

  /** Returns whether its panels stand two in a row, so that none is left alone in the last. */
  public boolean inPairs() {
    return panels.size() == 2 || panels.size() == 4;
  }

  @Override
  public List<Key> legend() {
    return panels.stream().flatMap(panel -> panel.chart().legend().stream()).distinct().toList();
  }
}
