package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.resources.Resources;
import headroom.engine.results.AppResult;
import headroom.engine.results.CoreSample;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.PartitionSample;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.spec.Recorded;
import java.util.LinkedHashMap;
import java.util.Map;

/** The figures that only the cluster as a whole has. */
final class ClusterTotals {
  private long samples;
  private double strandedMbSum;
  private long peakStrandedMb;
  private long peakNodes;
  private long peakTotalMb;
  private long peakTotalVcoreUnits;
  private double peakTotalCores;
  private double peakDemandCores;
  private double demandCoresSum;
  private long samplesWithDemand;
  private double jainQueuesSum;
  private double jainUsersSum;

  /** The memory of the present nodes, draining ones at their full size, and its integral. */
  private long presentMb;

  private double presentMbMs;
  private long presentSinceMs;

  /** The applications that finished both here and on the real cluster, and their runtimes. */
  private long recordedApps;

  private double recordedMs;
  private double replayedMs;

  void add(AppResult app) {
    Recorded recorded = app.recorded();
    if (recorded != null && app.state() == AppState.FINISHED) {
      recordedApps++;
      recordedMs += (double) (recorded.finishMs() - app.submitMs());
      replayedMs += (double) (app.finishMs() - app.submitMs());
    }
  }

  void add(NodeEvent event) {
    presentMbMs = presentMbMsUntil(event.timeMs());
    presentSinceMs = event.timeMs();
    presentMb += event.changeInPresentNodes() * event.node().group().size().memoryMb();
  }

  /** Adds a sample that counts that many times. */
  void add(Sample sample, long times, Fairness fairness) {
    long strandedMb = 0;
    long nodes = 0;
    long totalMb = 0;
    long totalVcoreUnits = 0;
    double totalCores = 0;
    double demandCores = 0;
    boolean demand = false;
    for (PartitionSample partition : sample.partitions()) {
      strandedMb += partition.strandedMb();
      nodes += partition.nodes();
      totalMb += partition.total().memoryMb();
      totalVcoreUnits += partition.total().vcores();
      CoreSample cores = partition.cores();
      if (cores != null) {
        totalCores += cores.total();
        demandCores += cores.demand();
      }
      demand |= !partition.used().isZero() || !partition.pending().isZero();
    }
    samples += times;
    strandedMbSum += (double) times * (double) strandedMb;
    peakStrandedMb = Math.max(peakStrandedMb, strandedMb);
    peakNodes = Math.max(peakNodes, nodes);
    peakTotalMb = Math.max(peakTotalMb, totalMb);
    peakTotalVcoreUnits = Math.max(peakTotalVcoreUnits, totalVcoreUnits);
    peakTotalCores = Math.max(peakTotalCores, totalCores);
    peakDemandCores = Math.max(peakDemandCores, demandCores);
    demandCoresSum += (double) times * demandCores;
    if (demand) {
      samplesWithDemand += times;
      jainQueuesSum += (double) times * fairness.queues();
      jainUsersSum += (double) times * fairness.users();
    }
  }

  Map<String, Double> figures(RunStart start, RunEnd end, double bookedMbMs) {
    double totalMbMs = presentMbMsUntil(end.endMs());
    Map<String, Double> figures = new LinkedHashMap<>();
    figures.put("peak_nodes", (double) peakNodes);
    figures.put(
        "mean_total_mb", end.endMs() == 0 ? (double) presentMb : totalMbMs / (double) end.endMs());
    figures.put("peak_total_mb", (double) peakTotalMb);
    figures.put("peak_total_vcores", start.types().inWholes(Resources.VCORES, peakTotalVcoreUnits));
    figures.put("memory_utilization", bookedMbMs / Math.max(1, totalMbMs));
    figures.put("mean_stranded_mb", strandedMbSum / (double) Math.max(1, samples));
    figures.put("peak_stranded_mb", (double) peakStrandedMb);
    figures.put("mean_jain_queues", meanIndex(jainQueuesSum));
    figures.put("mean_jain_users", meanIndex(jainUsersSum));
    figures.put("peak_allocations_per_s", (double) end.peakAllocationsPerSecond());
    figures.put("peak_total_cores", peakTotalCores);
    figures.put("peak_demand_cores", peakDemandCores);
    figures.put("mean_demand_cores", demandCoresSum / (double) Math.max(1, samples));
    figures.put(GroupFigures.RECORDED_APPS, (double) recordedApps);
    figures.put(GroupFigures.RUNTIME_OVER_RECORDED, replayedMs / Math.max(1, recordedMs));
    figures.put(GroupFigures.NODE_HOURS, end.bill().nodeHours());
    figures.put(GroupFigures.COST, end.bill().cost());
    return figures;
  }

  private double presentMbMsUntil(long timeMs) {
    return presentMbMs + (double) presentMb * (double) (timeMs - presentSinceMs);
  }

  private double meanIndex(double sum) {
    return samplesWithDemand == 0 ? 1 : sum / (double) samplesWithDemand;
  }
}
