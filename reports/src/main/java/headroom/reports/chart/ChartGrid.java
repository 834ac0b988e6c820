package headroom.reports.chart;

import java.util.List;

/** Small charts of one kind under one legend. The first matter most; the last may be left out. */
public record ChartGrid(String title, List<Panel> panels) implements Figure {
  /** One small chart. */
  public record Panel(Subject subject, Chart chart) {}

  @Override
  public List<Key> legend() {
    return panels.stream().flatMap(panel -> panel.chart().legend().stream()).distinct().toList();
  }
}
