package headroom.reports.series;

import headroom.reports.format.ResultRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The time series of one queue, user or partition, by column. */
public final class SeriesByColumn {
  private final Map<String, TimeSeries> byColumn = new LinkedHashMap<>();

  SeriesByColumn(TimeBuckets buckets, List<String> columns) {
    for (String column : columns) {
      // Headroom and fairness matter when they are low; all else when it is high.
      boolean lowest = column.contains("headroom") || column.startsWith("jain");
      String kept = lowest ? "lowest" : "highest";
      byColumn.put(
          column,
          new TimeSeries(
              buckets, lowest ? Math::min : Math::max, buckets.coverSeveralSamples() ? kept : ""));
    }
  }

  void add(ResultRow row) {
    long timeMs = row.whole("time_ms");
    byColumn.forEach((column, series) -> series.add(timeMs, row.number(column)));
  }

  public TimeSeries get(String column) {
    return Objects.requireNonNull(byColumn.get(column), column);
  }

  /** Returns whether a column was ever above 0. */
  public boolean any(String column) {
    return get(column).peak() > 0;
  }
}
