package headroom.reports.html;

import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Subject;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.Change;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Shift;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who gains and who loses: each queue's and user's runtime under each variant. */
final class ShiftSection {
  private static final int MOST_BAR_GROUPS = 12;
  private static final int MOST_ROWS = 500;
  private static final int MOST_RUNS_ON_ONE_LINE = 4;

  private ShiftSection() {}

  /** Compares the other runs with the first. */
  static void addTo(Page page, List<NamedRun> runs) {
    List<Shift> shifts =
        runs.stream()
            .skip(1)
            .map(run -> Shift.between(runs.get(0).summary(), run.summary()))
            .toList();
    page.section("Who gains, who loses");
    page.note(
        "By the mean runtime, from submission to finish, of the applications that finished. The"
            + " largest changes come first.");
    add(page, runs, "Queue", Subject::queue, shifts.stream().map(Shift::queues).toList());
    add(page, runs, "User", Subject::user, shifts.stream().map(Shift::users).toList());
  }

  private static void add(
      Page page,
      List<NamedRun> runs,
      String kind,
      Function<String, Subject> subject,
      List<List<Change>> changesByRun) {
    List<Change> largest = largestOfEach(changesByRun);
    if (largest.isEmpty()) {
      return;
    }
    List<Map<String, Change>> byName =
        changesByRun.stream()
            .map(
                changes ->
                    changes.stream().collect(Collectors.toMap(Change::name, change -> change)))
            .toList();
    page.figure(
        "runtime-by-" + kind,
        bars(runs, kind, largest.stream().limit(MOST_BAR_GROUPS).toList(), byName).about(subject),
        "");
    var table =
        new TextTable(Stream.concat(Stream.of(kind), runs.stream().map(NamedRun::name)).toList())
            .foldedAt(10);
    for (Change first : largest) {
      List<String> cells = new ArrayList<>(List.of(first.name(), runtime(first.before())));
      byName.forEach(
          changes ->
              cells.add(
                  cell(
                      changes.get(first.name()),
                      runs.size() > MOST_RUNS_ON_ONE_LINE ? "\n" : " ")));
      table.row(subject.apply(first.name()), 0, cells);
    }
    page.table(table);
  }

  /** Returns for each name the largest change under any variant, the largest first. */
  private static List<Change> largestOfEach(List<List<Change>> changesByRun) {
    Set<String> seen = new HashSet<>();
    return Shift.largestFirst(changesByRun.stream().flatMap(List::stream).toList()).stream()
        .filter(change -> seen.add(change.name()))
        .limit(MOST_ROWS)
        .toList();
  }

  private static BarChart bars(
      List<NamedRun> runs, String kind, List<Change> shown, List<Map<String, Change>> byName) {
    var chart =
        BarChart.grouped(
            "Mean runtime by " + kind.toLowerCase(Locale.ROOT),
            shown.stream().map(Change::name).toList(),
            Axis.duration("Mean runtime"));
    chart.add(
        runs.get(0).name(),
        shown.stream().mapToDouble(change -> GroupFigures.runtimeMs(change.before())).toArray());
    for (int run = 1; run < runs.size(); run++) {
      Map<String, Change> changes = byName.get(run - 1);
      chart.add(
          runs.get(run).name(),
          shown.stream()
              .map(first -> changes.get(first.name()))
              .mapToDouble(
                  change -> change == null ? Double.NaN : GroupFigures.runtimeMs(change.after()))
              .toArray());
    }
    return chart;
  }

  private static String cell(@Nullable Change change, String separator) {
    if (change == null) {
      return "";
    }
    String verdict =
        switch (change.verdict()) {
          case GAINS -> ", gains";
          case LOSES -> ", loses";
          case SAME -> "";
        };
    return runtime(change.after())
        + separator
        + "("
        + (Double.isNaN(change.relative()) ? "–" : change.relativeInWords())
        + verdict
        + ")";
  }

  private static String runtime(GroupStatistics group) {
    long unfinished = GroupFigures.unfinished(group);
    return Words.duration(GroupFigures.runtimeMs(group))
        + (unfinished == 0 ? "" : ", " + Words.number((double) unfinished) + " unfinished");
  }
}
