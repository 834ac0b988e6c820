package headroom.reports.html;

import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Color;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.RuntimeChange;
import headroom.reports.stats.Spread;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The report of several variants. The first that ran is the baseline. */
public final class ComparisonReport {
  private static final int MOST_FINDINGS = 3;
  private static final int MOST_ALERTS = 5;
  private static final Comparator<NamedRun> BEST_FIRST =
      Comparator.<NamedRun>comparingLong(run -> GroupFigures.unfinished(run.cluster()))
          .thenComparingDouble(run -> run.difference().cluster().mean().relative());

  private ComparisonReport() {}

  /**
   * Builds the page.
   *
   * @param failures a sentence for each variant that could not run
   * @param verdict what the page opens with
   * @param findings what follows; if none, each variant is set against the baseline
   * @param extra adds the caller's own sections, after the table of variants
   */
  public static Page page(
      List<NamedRun> runs,
      List<String> failures,
      List<String> verdict,
      List<String> findings,
      Consumer<Page> extra) {
    List<String> troubles = new ArrayList<>(failures);
    for (NamedRun run : runs) {
      Endings.earlyEnd(run.summary()).ifPresent(end -> troubles.add(run.name() + ": " + end));
    }
    String variants = Words.count(runs.size() + failures.size(), "variant");
    String baseline = runs.get(0).name() + "\n" + RunReport.setting(runs.get(0).summary());
    var page = new Page("Comparison", variants + " · the baseline is " + baseline);
    if (runs.stream().map(run -> run.summary().origin()).distinct().count() == 1) {
      page.startingAt(runs.get(0).summary().origin());
    }
    troubles.stream().limit(MOST_ALERTS).forEach(page::alert);
    page.bullets(troubles.stream().skip(MOST_ALERTS).toList());
    Map<String, Summary> summaries = new LinkedHashMap<>();
    runs.forEach(run -> summaries.put(run.name(), run.summary()));
    BeyondHistory.sentences(summaries).forEach(page::alert);
    List<String> opening = new ArrayList<>(verdict);
    opening.addAll(findings.isEmpty() ? findings(runs) : findings);
    runs.stream()
        .flatMap(run -> Observations.estimatedShapes(run.summary()).stream())
        .findFirst()
        .ifPresent(opening::add);
    page.findings(opening);
    addVariants(page, runs);
    extra.accept(page);
    addDetail(page, runs);
    VariantSection.addTo(page, runs);
    Caveats.addTo(page, runs.stream().map(NamedRun::summary).toList());
    return page;
  }

  private static List<String> findings(List<NamedRun> runs) {
    List<String> findings = new ArrayList<>();
    for (NamedRun run : selection(runs, MOST_FINDINGS + 1).stream().skip(1).toList()) {
      findings.add(String.join("\n", run.sentences()));
    }
    return findings;
  }

  private static void addVariants(Page page, List<NamedRun> runs) {
    boolean hasDeadlines = runs.stream().anyMatch(run -> GroupFigures.deadlines(run.cluster()) > 0);
    List<String> columns =
        new ArrayList<>(
            List.of(
                "Variant",
                "Scheduler",
                "Nodes",
                "Not finished",
                "p95 wait",
                "Mean runtime",
                "Against the baseline",
                "p95 slowdown",
                "Memory in use",
                "Peak CPU asked for",
                "Queue fairness",
                "Work lost"));
    if (hasDeadlines) {
      columns.add("Missed deadlines");
    }
    var table = new TextTable(columns);
    for (int position = 0; position < runs.size(); position++) {
      NamedRun run = runs.get(position);
      GroupStatistics cluster = run.cluster();
      table.linkedRow(
          VariantSection.anchor(position),
          run.name(),
          run.summary().scheduler(),
          Words.number(cluster.value("peak_nodes")),
          Words.number((double) GroupFigures.unfinished(cluster)),
          Words.duration(cluster.value("p95_wait")),
          runtimeCell(run.difference().cluster().mean()),
          run.equals(runs.get(0)) ? "" : changeCell(run),
          Words.times(cluster.value("p95_slowdown")),
          Words.percent(cluster.value("memory_utilization")),
          Words.percent(CpuLoad.peak(cluster)),
          Words.number(cluster.value("mean_jain_queues")),
          Words.percent(
              GroupFigures.lostMbSeconds(cluster) / Math.max(1, cluster.value("used_mb_s"))),
          Words.number((double) GroupFigures.missedDeadlines(cluster)));
    }
    page.section("Variants").table(table);
    int shifts = runs.get(0).difference().cluster().shifts().size();
    if (shifts > 0) {
      page.note(
          "In brackets is the spread over the exact run and "
              + Spread.shifts(shifts)
              + ", which move the nodes' heartbeats, submissions and start-ups by up to a second. No smaller difference is called a gain or a loss.");
    }
    if (runs.stream().map(run -> run.summary().scheduler()).distinct().count() > 1) {
      page.note(
          "Compare schedulers by runtime. A wait ends with the start of the application master"
              + " under YARN, and of the first task under Mesos.");
    }
    List<String> names = runs.stream().map(NamedRun::name).toList();
    page.figure(
        "runtime",
        runtimes(runs, names),
        "Each variant is measured over the applications that finish both there and in the baseline.");
    page.figure(
        "waiting",
        CauseCharts.totals("Why work waited", names, runs.stream().map(NamedRun::cluster).toList()),
        "");
  }

  private static String runtimeCell(RuntimeChange mean) {
    return Words.duration(mean.afterMs())
        + (mean.shifts().isEmpty()
            ? ""
            : "\n("
                + mean.spread(RuntimeChange::afterMs).asDurations().replace(" to ", " to\n")
                + ")");
  }

  private static String changeCell(NamedRun run) {
    if (!run.isComparable()) {
      return "cannot tell";
    }
    RuntimeChange mean = run.difference().cluster().mean();
    return mean.relativeInWords()
        + (mean.direction() == GroupDifference.Direction.TOO_CLOSE ? "\ntoo close to call" : "")
        + (BeyondHistory.warnings(run.summary()).isEmpty() ? "" : "\nbeyond the history")
        + (mean.shifts().isEmpty()
            ? ""
            : "\n(" + mean.spread(RuntimeChange::relative).asChanges() + ")");
  }

  /** If the variants finish different applications, each bar needs its own bar of the baseline. */
  private static BarChart runtimes(List<NamedRun> runs, List<String> names) {
    List<RuntimeChange> means =
        runs.stream().map(run -> run.difference().cluster().mean()).toList();
    double[] beforeMs = means.stream().mapToDouble(RuntimeChange::beforeMs).toArray();
    var chart = BarChart.grouped("Mean runtime", names, Axis.duration("Mean runtime"));
    if (runs.stream().map(run -> run.difference().cluster().compared()).distinct().count() > 1) {
      chart.add("The same applications in the baseline", beforeMs);
    }
    return chart.add("Mean runtime", means.stream().mapToDouble(RuntimeChange::afterMs).toArray());
  }

  private static void addDetail(Page page, List<NamedRun> runs) {
    List<NamedRun> shown = selection(runs, Color.DISTINCT_LINES);
    if (shown.size() < runs.size()) {
      page.note(
          String.format(
              "The rest of this page shows %s of the %s variants: the baseline, and others evenly"
                  + " from the best to the worst.",
              shown.size(), runs.size()));
    }
    List<NamedRun> comparable = shown.stream().filter(NamedRun::isComparable).toList();
    if (comparable.size() > 1) {
      DifferenceSection.addTo(page, comparable);
    }
    page.section("Side by side");
    new VariantCharts(shown).addTo(page);
  }

  /** Returns the baseline and others from the best to the worst, in the order given. */
  private static List<NamedRun> selection(List<NamedRun> runs, int most) {
    if (runs.size() <= most) {
      return runs;
    }
    List<NamedRun> ranked = runs.stream().skip(1).sorted(BEST_FIRST).toList();
    Set<NamedRun> chosen = new HashSet<>(List.of(runs.get(0)));
    for (int pick = 0; pick < most - 1; pick++) {
      chosen.add(ranked.get(pick * (ranked.size() - 1) / (most - 2)));
    }
    return runs.stream().filter(chosen::contains).toList();
  }
}
