package headroom.reports.explain;

import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.CpuBasis;
import headroom.engine.work.Cgroups;
import headroom.reports.format.Json;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The time that applications lost because their tasks had too few cores. It comes on top of their
 * waiting: a task that is slowed has its container.
 */
public record ContentionLoss(Summary summary, DelayedApps slowed) {
  /** A loss below this share of the runtime is not worth a sentence. */
  private static final double NOTABLE = 0.01;

  /** Returns the loss of those rows of {@code apps.csv}, if they had any. */
  static Optional<ContentionLoss> of(RunFolder run, Predicate<ResultRow> concerned) {
    var slowed = new DelayedApps();
    if (GroupFigures.contentionMs(run.summary().cluster()) > 0) {
      run.forEachRow(
          ResultTable.APPS,
          row -> {
            long lostMs = row.whole("contention_ms");
            if (lostMs > 0 && concerned.test(row)) {
              slowed.add(new DelayedApps.Waiter(row.text("app"), row.text("user"), lostMs));
            }
          });
    }
    return slowed.apps() == 0
        ? Optional.empty()
        : Optional.of(new ContentionLoss(run.summary(), slowed));
  }

  /** Returns the sentences about the whole run's loss and what it rests on, if it was notable. */
  public static Optional<String> inBrief(Summary summary) {
    return cost(summary).map(cost -> cost + assumption(summary).map(" "::concat).orElse(""));
  }

  /** Returns the same without what it rests on. */
  public static Optional<String> cost(Summary summary) {
    GroupStatistics cluster = summary.cluster();
    double meanMs = GroupFigures.contentionMs(cluster) / Math.max(1, cluster.applications());
    double runtimeMs = GroupFigures.runtimeMs(cluster);
    if (meanMs == 0 || (Double.isFinite(runtimeMs) && meanMs < NOTABLE * runtimeMs)) {
      return Optional.empty();
    }
    return Optional.of(
        "CPU contention cost the mean application " + Words.duration(meanMs) + ". " + why(summary));
  }

  /** Returns the sentence that says so, if tasks were slowed by use that is only assumed. */
  public static Optional<String> assumption(Summary summary) {
    return CpuLoad.basis(summary)
        .filter(CpuBasis::restsOnAssumedUse)
        .map(
            cpu ->
                ("This rests on assumed CPU use: stages without 'cpu' are taken to compute for %s"
                        + " of their time. Give them their figures, or see half that use with"
                        + " --set assumed-cpu=%s.")
                    .formatted(
                        Words.percent(cpu.meanAssumedShare()),
                        Units.formatNumber(cpu.assumedCpu() / 2)));
  }

  /** Returns the sentence about the contention that recorded durations hide, if any ran. */
  public static Optional<String> recordedWork(Summary summary) {
    return CpuLoad.basis(summary)
        .filter(CpuBasis::recordedWork)
        .map(
            cpu ->
                "Recorded durations already hold the real cluster's contention. This run counts"
                    + " only what comes on top, and cannot show the gain from less crowded nodes.");
  }

  /** Returns the gist in a sentence or two. */
  String finding() {
    return "CPU contention slowed %s by %s in all, and one by %s. %s%s"
        .formatted(
            Words.count(slowed.apps(), "application"),
            Units.formatMs(slowed.totalMs()),
            Units.formatMs(slowed.longest().get(0).unmetMs()),
            why(summary),
            assumption(summary).map(" "::concat).orElse(""));
  }

  /** Returns it in the layout of a cause of waiting. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Besides waiting, contention: tasks ran slower for want of CPU ("
            + Units.formatMs(slowed.totalMs())
            + ")");
    lines.add("   Why:       " + why(summary));
    lines.add(
        "   Slowed:    %s of %s; most %s"
            .formatted(
                Words.count(slowed.apps(), "application"),
                Words.count(slowed.users(), "user"),
                slowed.longestInWords()));
    assumption(summary).ifPresent(sentence -> lines.add("   Assumed:   " + sentence));
    lines.add("   Try:       " + remedy());
    return lines;
  }

  Object json() {
    return Json.object(
        "contention_ms", slowed.totalMs(),
        "applications", slowed.apps(),
        "users", slowed.users(),
        "rests_on_assumed_cpu", summary.restsOnAssumedCpu(),
        "longest",
            slowed.longest().stream()
                .map(
                    app ->
                        Json.object(
                            "app", app.app(), "user", app.user(), "contention_ms", app.unmetMs()))
                .toList());
  }

  private static String why(Summary summary) {
    double demand = summary.cluster().value("peak_demand_cores");
    double cores = summary.cluster().value("peak_total_cores");
    String peak =
        "At the peak, tasks wanted %s cores of %s"
            .formatted(Words.number(demand), Words.number(cores));
    if (isStrict(summary)) {
      return peak + ", and strict cgroups cap each container even on an idle node.";
    }
    return peak + (demand > cores ? "." : ", but more on some nodes than those have.");
  }

  private String remedy() {
    boolean booksVcores = summary.consideredResources().contains(ResourceTypes.VCORES);
    if (isStrict(summary)) {
      return Cgroups.STRICT_PROPERTY
          + "=false"
          + (booksVcores ? "" : ", or a scheduler that grants the vcores that are asked for");
    }
    return "more cores, or fewer tasks on each node"
        + (booksVcores ? "" : " through a scheduler that books vcores")
        + ". Fewer tasks run faster but wait longer, so compare the runtimes.";
  }

  private static boolean isStrict(Summary summary) {
    return CpuLoad.basis(summary).filter(cpu -> cpu.cgroups() == Cgroups.Mode.STRICT).isPresent();
  }
}
