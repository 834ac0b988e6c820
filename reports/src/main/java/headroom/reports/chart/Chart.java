package headroom.reports.chart;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Curves or points over two axes. */
public final class Chart implements Figure {
  /** A labelled straight line across the whole chart, such as a target. */
  public record ReferenceLine(String name, boolean vertical, double value) {}

  final Axis x;
  final Axis y;
  final List<Series> series = new ArrayList<>();
  final List<ReferenceLine> lines = new ArrayList<>();
  @Nullable ZonedDateTime origin;
  private final String title;
  private Subject subject = Subject.ANY;

  public Chart(String title, Axis x, Axis y) {
    this.title = title;
    this.x = x;
    this.y = y;
  }

  /** Says which queue or user it shows, so that the page's filter applies to it in a grid. */
  public Chart about(Subject subject) {
    this.subject = subject;
    return this;
  }

  public Subject subject() {
    return subject;
  }

  /** Adds points, in any order, in the next colour. */
  public Chart add(String name, Style style, double[] xs, double[] ys) {
    return add(name, style, Color.nth(series.size()), xs, ys);
  }

  public Chart add(String name, Style style, Color color, double[] xs, double[] ys) {
    return add(new Series(new LegendKey(name, style, color), xs, ys, Steps.EXACT));
  }

  public Chart add(Series points) {
    series.add(points);
    return this;
  }

  public Chart horizontalLine(String name, double atY) {
    lines.add(new ReferenceLine(name, false, atY));
    return this;
  }

  public Chart verticalLine(String name, double atX) {
    lines.add(new ReferenceLine(name, true, atX));
    return this;
  }

  @Override
  public void startAt(ZonedDateTime date) {
    origin = x.quantity() == Axis.Quantity.TIME ? date : null;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public List<LegendKey> legend() {
    return series.stream().map(Series::key).toList();
  }

  /** Returns it ready to draw, with about that many points in a series at most. */
  public Plot plot(int mostPoints) {
    return Plot.of(this, mostPoints);
  }
}
