package headroom.reports.html;

import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table of queues and the table of users: which rows they have, and their common columns. */
final class GroupTable {
  static final int MOST_ROWS = 1000;

  /** The headings of {@link #cells}. */
  private static final List<String> COLUMNS =
      List.of(
          "Apps",
          "Not finished",
          "Mean use",
          "Peak use",
          "p95 wait",
          "Mean runtime",
          "p95 slowdown",
          "Mean lost to contention",
          "Main cause of waiting");

  private GroupTable() {}

  /** Returns up to that many names: those that waited longest first, then those that used most. */
  static List<String> ranked(Map<String, GroupStatistics> groups, int most) {
    Comparator<GroupStatistics> byImportance =
        Comparator.comparingDouble(GroupFigures::lostMs)
            .thenComparingDouble(group -> group.value("used_mb_s"));
    return groups.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(byImportance.reversed()))
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns a table with the given columns before {@link #COLUMNS}. */
  static TextTable table(String... leading) {
    return new TextTable(Stream.concat(Stream.of(leading), COLUMNS.stream()).toList());
  }

  /** Returns a row of such a table. */
  static List<String> cells(GroupStatistics group, String... leading) {
    List<String> cells = new ArrayList<>(List.of(leading));
    cells.add(Words.number((double) group.applications()));
    if (group.applications() > 0) {
      cells.addAll(
          List.of(
              Words.number((double) GroupFigures.unfinished(group)),
              Words.memory(group.value("mean_used_mb")),
              Words.memory(group.value("peak_used_mb")),
              Words.duration(group.value("p95_wait")),
              Words.duration(GroupFigures.runtimeMs(group)),
              Words.times(group.value("p95_slowdown")),
              meanContention(group),
              CauseCharts.largest(group)));
    }
    return cells;
  }

  private static String meanContention(GroupStatistics group) {
    double lostMs = GroupFigures.contentionMs(group);
    return lostMs == 0 ? "" : Words.duration(lostMs / (double) group.applications());
  }

  /** Adds a note if only the first of a {@link #ranked} list are shown. */
  static void noteOmitted(Page page, int all, int shown, String plural, String predicate) {
    if (all > shown) {
      page.note(
          String.format(
              "Of %s %s, the %s that waited longest %s. The run's tables have all.",
              Words.number(all), plural, Words.number(shown), predicate));
    }
  }
}
