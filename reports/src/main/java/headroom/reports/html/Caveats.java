package headroom.reports.html;

import headroom.engine.input.Warning;
import headroom.reports.explain.ContentionLoss;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What the reader should know before trusting a report. */
public final class Caveats {
  private Caveats() {}

  /** Adds the warnings about the inputs of some runs, and what no simulation here covers. */
  public static void addTo(Page page, List<Summary> runs) {
    page.section("Caveats");
    List<String> warnings =
        runs.stream()
            .flatMap(run -> run.warnings().stream())
            .map(Warning::toString)
            .distinct()
            .toList();
    if (!warnings.isEmpty()) {
      page.heading("Warnings about the input").bullets(warnings);
    }
    long peakAllocations = (long) highest(runs, cluster -> cluster.value("peak_allocations_per_s"));
    page.heading("What the simulation leaves out")
        .bullets(
            List.of(
                contention(runs),
                "Data locality. A task runs on any node, and equally fast. Disks and the network"
                    + " are never the bottleneck.",
                "The ResourceManager's or Mesos master's own throughput. Decisions take no time"
                    + " here. At the peak, "
                    + Words.count(peakAllocations, "container")
                    + " would have to be allocated in one second; check that yours can."));
  }

  private static String contention(List<Summary> runs) {
    List<Summary> without = runs.stream().filter(run -> !run.hasContention()).toList();
    List<String> sentences = new ArrayList<>();
    if (!without.isEmpty()) {
      sentences.add(
          "CPU contention, where it is off. A task then takes the time that the workload gives it,"
              + " however busy its node is."
              + oversubscription(without));
    }
    if (without.size() < runs.size()) {
      sentences.add(
          "Memory bandwidth, and the lower worth of a hyper-thread. Tasks contend only for cores.");
    }
    runs.stream()
        .flatMap(run -> ContentionLoss.recordedWork(run).stream())
        .findFirst()
        .ifPresent(sentences::add);
    runs.stream()
        .flatMap(run -> ContentionLoss.assumption(run).stream())
        .findFirst()
        .ifPresent(sentences::add);
    return String.join(" ", sentences);
  }

  private static String oversubscription(List<Summary> runs) {
    double factor = highest(runs, CpuLoad::peak);
    return factor <= 1
        ? ""
        : " Here containers asked for up to "
            + Words.times(factor)
            + " the vcores that exist, so real tasks would run slower.";
  }

  private static double highest(List<Summary> runs, ToDoubleFunction<GroupStatistics> figure) {
    return runs.stream().map(Summary::cluster).mapToDouble(figure).max().orElse(0);
  }
}
