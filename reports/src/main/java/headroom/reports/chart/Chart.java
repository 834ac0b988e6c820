package headroom.reports.chart;

import java.util.ArrayList;
import java.util.List;

/** Curves or points over two axes. */
public final class Chart implements Figure {
  /** A labelled straight line across the whole chart. */
  public record Rule(String name, boolean vertical, double value) {}

  final Axis x;
  final Axis y;
  final List<Series> series = new ArrayList<>();
  final List<Rule> rules = new ArrayList<>();
  private final String title;

  public Chart(String title, Axis x, Axis y) {
    this.title = title;
    this.x = x;
    this.y = y;
  }

  /** Adds points, in any order, in the next colour. */
  public Chart add(String name, Style style, double[] xs, double[] ys) {
    return add(name, style, Color.nth(series.size()), xs, ys);
  }

  public Chart add(String name, Style style, Color color, double[] xs, double[] ys) {
    series.add(new Series(new Key(name, style, color), xs, ys));
    return this;
  }

  public Chart horizontalRule(String name, double atY) {
    rules.add(new Rule(name, false, atY));
    return this;
  }

  public Chart verticalRule(String name, double atX) {
    rules.add(new Rule(name, true, atX));
    return this;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public List<Key> legend() {
    return series.stream().map(Series::key).toList();
  }

  /** Returns it ready to draw, with about that many points in a series at most. */
  public Plot plot(int mostPoints) {
    return Plot.of(this, mostPoints);
  }
}
