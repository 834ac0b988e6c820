package headroom.planner.run;

import headroom.reports.format.CsvWriter;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Summary;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The statistics that commands with many runs show for each. */
public final class StatisticColumns {
  /** The few that fit a terminal's line. */
  public static final List<String> HEADLINE =
      List.of("mean_wait", "p95_wait", "mean_runtime", "p95_runtime", "mean_slowdown");

  static final List<String> BILLED = List.of(GroupFigures.COST, GroupFigures.NODE_HOURS);

  private StatisticColumns() {}

  /** Returns whether a statistic's values are factors and not times. */
  public static boolean isFactor(String statistic) {
    return statistic.endsWith("slowdown");
  }

  /** Returns whether a statistic is about what nodes cost, and so rises with their number. */
  public static boolean isBilled(String statistic) {
    return BILLED.contains(statistic);
  }

  /** Returns a value for people to read. */
  public static String format(String statistic, double value) {
    if (isBilled(statistic)) {
      return statistic.equals(GroupFigures.COST) ? Words.money(value) : Words.number(value);
    }
    return isFactor(statistic) ? Words.times(value) : Words.duration(value);
  }

  /** Returns some cells, and then the headline statistics of a run. */
  public static List<String> headlineRow(Summary summary, String... first) {
    return Stream.concat(
            Arrays.stream(first),
            HEADLINE.stream().map(name -> format(name, summary.cluster().value(name))))
        .toList();
  }

  /** Returns some headings, and then those of the headline statistics. */
  public static List<String> headlineHeader(String... first) {
    return Stream.concat(
            Arrays.stream(first), HEADLINE.stream().map(name -> name.replace('_', ' ')))
        .toList();
  }

  /**
   * Returns the columns of a table with a row for each run: all the cluster's figures in between.
   */
  public static List<String> columns(Collection<String> before, Summary any, String... after) {
    return Stream.of(before, any.cluster().values().keySet(), List.of(after))
        .flatMap(Collection::stream)
        .toList();
  }

  public static void addCells(CsvWriter row, Summary summary) {
    summary.cluster().values().values().forEach(row::decimal);
  }
}
