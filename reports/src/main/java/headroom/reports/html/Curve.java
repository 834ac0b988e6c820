package headroom.reports.html;

import headroom.reports.chart.Axis;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.series.Track;
import headroom.reports.series.Tracks;
import java.util.List;

/** How one column of a time series is drawn. */
record Curve(String column, String name, Style style, Color color) {
  static final Axis MEMORY = Axis.memory("Memory");
  static final Curve USED = used("used_mb", "Used");
  static final Curve PENDING = new Curve("pending_mb", "Pending", Style.AREA, Color.ORANGE);
  static final Curve REQUESTED_VCORES = steps("requested_vcores", "Requested", Color.VERMILION);

  /** The usable headroom is painted over it, so that it shows only where it is more. */
  static final Curve REPORTED_HEADROOM = steps("headroom_mb", "Reported headroom", Color.ORANGE);

  static Curve used(String column, String name) {
    return new Curve(column, name, Style.AREA, Color.BLUE);
  }

  static Curve limit(String column, String name) {
    return new Curve(column, name, Style.LIMIT, Color.VERMILION);
  }

  static Curve steps(String column, String name, Color color) {
    return new Curve(column, name, Style.STEPS, color);
  }

  static Chart chart(String title, Axis y, Tracks tracks, List<Curve> curves) {
    var chart = new Chart(title, Axis.time(), y);
    curves.forEach(curve -> curve.addTo(chart, tracks.get(curve.column)));
    return chart;
  }

  void addTo(Chart chart, Track track) {
    track.addTo(chart, name, style, color);
  }
}
