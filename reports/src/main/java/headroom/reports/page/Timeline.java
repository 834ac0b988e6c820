package headroom.reports.page;

import headroom.reports.chart.Color;
import headroom.reports.chart.Subject;
import java.util.List;

/**
 * Lanes over one stretch of time, one above the other.
 *
 * @param ticks the labels of evenly spaced times, from the start to the end
 */
public record Timeline(
    String title, String note, Subject subject, List<Lane> lanes, List<String> ticks) {

  private static final int HEIGHT = 100;

  /** So that what is brief or small can still be seen. */
  private static final int LEAST_HEIGHT = 8;

  /** One row, with a height from 0 to 1 for each equal slice of the time. */
  public record Lane(String name, String detail, Color color, double[] heights) {}

  void render(Html parent) {
    Html html = parent.add("section", "timeline").about(subject);
    html.add("h4").text(title);
    html.add("p", "note").text(note);
    for (Lane lane : html.first(lanes)) {
      Html row = html.add("div", "lane");
      row.add("div").text(lane.name()).add("small").text(lane.detail());
      row.add("svg")
          .attr("viewBox", "0 0 " + lane.heights().length + " " + HEIGHT)
          .attr("preserveAspectRatio", "none")
          .attr("aria-hidden", "true")
          .add("path")
          .attr("fill", lane.color().css())
          .element()
          .attr("d", outline(lane.heights()));
    }
    Html axis = html.add("div", "lane").add("div", "ticks");
    ticks.forEach(tick -> axis.add("span").text(tick));
  }

  private static String outline(double[] heights) {
    var path = new StringBuilder("M0 " + HEIGHT);
    long before = 0;
    for (int slice = 0; slice <= heights.length; slice++) {
      double share = slice < heights.length ? heights[slice] : 0;
      long height = share > 0 ? Math.max(LEAST_HEIGHT, Math.round(share * HEIGHT)) : 0;
      if (height != before) {
        path.append('H').append(slice).append('V').append(HEIGHT - height);
      }
      before = height;
    }
    return path.append('Z').toString();
  }
}
