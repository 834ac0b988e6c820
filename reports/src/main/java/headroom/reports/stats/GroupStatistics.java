package headroom.reports.stats;

import headroom.engine.api.Api;
import headroom.engine.waits.Cause;
import headroom.reports.format.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the cluster, a queue with all below it, or a user fared. Figures go by the names that they
 * have in {@code summary.json}; later versions may add more.
 */
@Api
public final class GroupStatistics {
  /** The figures of lateness that a target can name, from {@code mean_wait} to {@code max_late}. */
  public static final List<String> STATISTICS = statistics();

  /** Shared by all groups of a kind. */
  private final List<String> names;

  private final double[] values;
  private final long[] unmetMsByCause;

  GroupStatistics(List<String> names, Collection<Double> figures, long[] unmetMsByCause) {
    this.names = names;
    this.unmetMsByCause = unmetMsByCause;
    values = new double[names.size()];
    int place = 0;
    for (double figure : figures) {
      values[place++] = Json.rounded(figure);
    }
  }

  /**
   * Returns a figure, such as {@code p95_wait} or {@code peak_used_mb}. Times are milliseconds, and
   * the {@code _ms} at the end of their names may be left out. Lateness is infinite where it takes
   * in an application that did not finish, and 0 in a group without applications.
   *
   * @throws IllegalArgumentException if the group has no such figure
   */
  public double value(String name) {
    int place = Math.max(names.indexOf(name), names.indexOf(name + "_ms"));
    if (place < 0) {
      throw new IllegalArgumentException("the figure " + name + " is missing");
    }
    return values[place];
  }

  boolean has(String name) {
    return names.contains(name);
  }

  /** Returns all figures, in the order of {@code summary.json}. */
  public Map<String, Double> values() {
    Map<String, Double> byName = new LinkedHashMap<>();
    for (int place = 0; place < values.length; place++) {
      byName.put(names.get(place), values[place]);
    }
    return byName;
  }

  /** Returns how many applications were submitted, whatever became of them. */
  public long applications() {
    return (long) value("applications");
  }

  /** Returns the time with an unmet request, summed over applications, for each cause with any. */
  public Map<Cause, Long> unmetMsByCause() {
    Map<Cause, Long> byCause = new EnumMap<>(Cause.class);
    for (Cause cause : Cause.values()) {
      if (unmetMsByCause[cause.ordinal()] > 0) {
        byCause.put(cause, unmetMsByCause[cause.ordinal()]);
      }
    }
    return byCause;
  }

  /** Returns the time with an unmet request, summed over applications and causes. */
  public long unmetMs() {
    long unmetMs = 0;
    for (long ms : unmetMsByCause) {
      unmetMs += ms;
    }
    return unmetMs;
  }

  private static List<String> statistics() {
    List<String> statistics = new ArrayList<>();
    for (Measure measure : Measure.values()) {
      for (Aggregate aggregate : Aggregate.values()) {
        statistics.add(aggregate.prefix() + measure.label());
      }
    }
    return List.copyOf(statistics);
  }
}
