package headroom.reports.html;

import static java.util.stream.Collectors.toMap;

import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Subject;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.RunDifference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who gains and who loses: each queue's and user's runtime under each variant. */
final class DifferenceSection {
  private static final int MOST_BAR_GROUPS = 12;
  private static final int MOST_ROWS = 500;
  private static final int MOST_RUNS_ON_ONE_LINE = 4;

  private DifferenceSection() {}

  /** Compares the other runs with the first. */
  static void addTo(Page page, List<NamedRun> runs) {
    page.section("Who gains, who loses");
    page.note(
        "By the runtime, from submission to finish, of the applications that finish in both runs."
            + " One loses if its mean or its p95 rises, or an application no longer finishes. A change within the spread over shifts of timing is too close to call. The largest changes come first.");
    add(page, runs, "Queue", Subject::queue, RunDifference::queues);
    add(page, runs, "User", Subject::user, RunDifference::users);
  }

  private static void add(
      Page page,
      List<NamedRun> runs,
      String kind,
      Function<String, Subject> subject,
      Function<RunDifference, List<GroupDifference>> changesOf) {
    List<List<GroupDifference>> differences =
        runs.stream().map(NamedRun::difference).map(changesOf).toList();
    List<String> names =
        GroupDifference.largestFirst(differences.stream().skip(1).flatMap(List::stream).toList())
            .stream()
            .map(GroupDifference::name)
            .distinct()
            .limit(MOST_ROWS)
            .toList();
    if (names.isEmpty()) {
      return;
    }
    List<Map<String, GroupDifference>> byRun =
        differences.stream()
            .map(changes -> changes.stream().collect(toMap(GroupDifference::name, each -> each)))
            .toList();
    List<String> charted = names.stream().limit(MOST_BAR_GROUPS).toList();
    String title = "Mean runtime by " + kind.toLowerCase(Locale.ROOT);
    var chart = BarChart.grouped(title, charted, Axis.duration("Mean runtime"));
    for (int run = 0; run < runs.size(); run++) {
      Map<String, GroupDifference> changes = byRun.get(run);
      chart.add(
          runs.get(run).name(),
          charted.stream()
              .mapToDouble(name -> barMs(byRun.get(0).get(name), changes.get(name)))
              .toArray());
    }
    page.figure("runtime-by-" + kind, chart.about(subject), "");

    var table =
        new TextTable(Stream.concat(Stream.of(kind), runs.stream().map(NamedRun::name)).toList())
            .foldedAt(10);
    String separator = runs.size() > MOST_RUNS_ON_ONE_LINE ? "\n" : " ";
    for (String name : names) {
      List<String> cells = new ArrayList<>(List.of(name, runtime(byRun.get(0).get(name))));
      byRun.stream().skip(1).forEach(changes -> cells.add(cell(changes.get(name), separator)));
      table.row(subject.apply(name), 0, cells);
    }
    page.table(table);
  }

  /** There is no bar if the mean is over other applications than the baseline's is. */
  private static double barMs(
      @Nullable GroupDifference baseline, @Nullable GroupDifference change) {
    return baseline == null || change == null || change.compared() != baseline.compared()
        ? Double.NaN
        : change.mean().afterMs();
  }

  private static String cell(@Nullable GroupDifference change, String separator) {
    if (change == null) {
      return "";
    }
    String verdict =
        switch (change.direction()) {
          case GAINS -> ", gains";
          case LOSES -> ", loses";
          case TOO_CLOSE -> ", too close to call";
          case SAME -> "";
        };
    return runtime(change) + separator + "(" + change.details() + verdict + ")";
  }

  private static String runtime(@Nullable GroupDifference change) {
    if (change == null) {
      return "";
    }
    long unfinished = change.unfinishedAfter();
    return Words.duration(change.mean().afterMs())
        + (unfinished == 0 ? "" : ", " + Words.number((double) unfinished) + " unfinished");
  }
}
