package headroom.reports.html;

import headroom.engine.waits.Cause;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.series.AppRanking;
import headroom.reports.series.AppRanking.AppRow;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** How applications fared: the distributions, the worst served, and those that were refused. */
final class AppSection {
  private static final List<String> AGGREGATES = List.of("mean", "p50", "p95", "p99", "max");

  private AppSection() {}

  static void addTo(Page page, RunFolder run, AppRanking apps) {
    GroupStatistics cluster = run.summary().cluster();

    page.section("Applications");
    DistributionCharts.addTo(page, List.of("All applications"), List.of(apps));
    page.table(
        new TextTable("", "Mean", "Median", "p95", "p99", "Worst")
            .row(aggregates("Wait to start", cluster, "wait", Words::duration))
            .row(aggregates("Time with an unmet request", cluster, "unmet", Words::duration))
            .row(aggregates("Runtime", cluster, "runtime", Words::duration))
            .row(aggregates("Slowdown", cluster, "slowdown", Words::times)));
    if (GroupFigures.unfinished(cluster) > 0) {
      page.note(
          "An application that does not finish counts as infinitely late, shown as" + " “never”.");
    }
    addWorstServed(page, run, apps.worstServed(UserSection.MOST_QUEUE_USERS));
    addRefused(page, cluster, apps.refused());
  }

  private static List<String> aggregates(
      String title, GroupStatistics group, String measure, DoubleFunction<String> words) {
    List<String> cells = new ArrayList<>(List.of(title));
    AGGREGATES.forEach(aggregate -> cells.add(words.apply(group.value(aggregate + "_" + measure))));
    return cells;
  }

  private static void addWorstServed(Page page, RunFolder run, List<AppRow> worst) {
    if (worst.isEmpty()) {
      return;
    }
    Map<List<String>, Map<Cause, Double>> unmetMsByCause = new HashMap<>();
    worst.forEach(app -> unmetMsByCause.put(names(app), new EnumMap<>(Cause.class)));
    run.forEachRow(
        ResultTable.WAITS,
        row -> {
          Map<Cause, Double> causes =
              unmetMsByCause.get(List.of(row.text("app"), row.text("queue"), row.text("user")));
          if (causes != null) {
            causes.merge(row.constant(Cause.class, "cause"), row.number("unmet_ms"), Double::sum);
          }
        });
    TextTable table =
        table("Submitted", "Wait", "Unmet", "Contention", "Runtime", "Slowdown", "Main cause")
            .foldedAt(10);
    for (AppRow app : worst) {
      String cause =
          unmetMsByCause.getOrDefault(names(app), Map.of()).entrySet().stream()
              .max(Map.Entry.comparingByValue())
              .filter(largest -> largest.getValue() >= (double) app.contentionMs())
              .map(largest -> CauseCharts.words(largest.getKey()))
              .orElse(app.contentionMs() > 0 ? CauseCharts.CONTENTION : "");
      addRow(
          table,
          app,
          Moments.of(run.summary().origin(), (double) app.submitMs()),
          Words.duration(app.outcome().waitMs()),
          Words.duration((double) app.outcome().unmetMs()),
          app.contentionMs() == 0 ? "" : Words.duration((double) app.contentionMs()),
          Words.duration(app.outcome().runtimeMs()),
          Words.times(app.slowdown()),
          cause);
    }
    page.heading("The worst served")
        .note(
            "By time with an unmet request or lost to contention. "
                + "“headroom explain --app” tells the story of any one.")
        .table(table);
    AppTimelines.addTo(page, run, worst);
  }

  private static void addRefused(Page page, GroupStatistics cluster, List<AppRow> refused) {
    if (refused.isEmpty()) {
      return;
    }
    TextTable table = table("State", "Why").foldedAt(5);
    refused.forEach(
        app -> addRow(table, app, app.outcome().state().label(), app.outcome().diagnostics()));
    String rejected = Words.number(cluster.value("rejected"));
    page.heading(rejected + " rejected, " + Words.number(cluster.value("failed")) + " failed")
        .table(table);
  }

  private static TextTable table(String... columns) {
    return new TextTable(
        Stream.concat(Stream.of("Application", "Queue", "User"), Stream.of(columns)).toList());
  }

  private static void addRow(TextTable table, AppRow app, String... cells) {
    table.row(app.subject(), 0, Stream.concat(names(app).stream(), Stream.of(cells)).toList());
  }

  private static List<String> names(AppRow app) {
    return List.of(app.outcome().id(), app.outcome().queue(), app.outcome().user());
  }
}
