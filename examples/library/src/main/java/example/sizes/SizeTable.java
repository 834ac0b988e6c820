package example.sizes;

import headroom.planner.Job;
import headroom.planner.Study;
import headroom.planner.StudyBuilder;
import headroom.reports.stats.Summary;
import java.time.Duration;
import org.jspecify.annotations.NullMarked;

/** Prints the mean runtime of a small workload on clusters of three sizes. */
@NullMarked
public final class SizeTable {
  private SizeTable() {}

  public static void main(String[] args) {
    StudyBuilder builder = Study.builder().nodes("worker", 1, 16_384, 8);
    for (int i = 0; i < 10; i++) {
      builder.submit(
          Job.of("report-" + i, "etl")
              .submitAt(Duration.ofMinutes(i))
              .stage("scan", 20, 4096, 1, Duration.ofMinutes(2)));
    }
    Study study =
        builder
            .build()
            .set("yarn.scheduler.capacity.root.queues", "default")
            .set("yarn.scheduler.capacity.root.default.capacity", 100);
    for (int nodes : new int[] {4, 8, 16}) {
      Summary summary = study.set("nodes.worker.count", nodes).run();
      long seconds = Math.round(summary.cluster().value("mean_runtime") / 1000);
      System.out.println(nodes + " nodes: " + seconds + " s");
    }
  }
}
