package headroom.reports.stats;

import static headroom.reports.MadeUpRun.NONE;
import static headroom.reports.MadeUpRun.SAMPLE_MS;
import static headroom.reports.MadeUpRun.gib;
import static headroom.reports.MadeUpRun.queue;
import static headroom.reports.MadeUpRun.user;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.results.QueueSample;
import headroom.engine.results.RunEnd;
import headroom.engine.waits.Cause;
import headroom.reports.MadeUpRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "P50, 1, 1",
    "P50, 4, 2",
    "P50, 5, 3",
    "P95, 19, 19",
    "P95, 20, 19",
    "P95, 21, 20",
    "P95, 60, 57",
    "P99, 100, 99",
    "P99, 101, 100",
    "MAX, 7, 7",
    "MEAN, 4, 2.5",
    "P95, 0, 0"
  })
  void percentilesAreByNearestRank(Aggregate aggregate, int count, double expected) {
    assertThat(aggregate.of(IntStream.rangeClosed(1, count).asDoubleStream().toArray()))
        .isEqualTo(expected);
  }

  @Test
  void anApplicationThatNeverStartsIsInfinitelyLate() {
    try (var run = new MadeUpRun(folder)) {
      IntStream.rangeClosed(1, 19)
          .forEach(seconds -> run.finished("root.a", "ana", seconds * 1000L));
      Summary summary = run.neverStarted("root.a", "ana").end(RunEnd.Ending.STALLED).summary();
      GroupStatistics cluster = summary.cluster();
      assertThat(cluster.value("p95_wait")).isEqualTo(19_000);
      assertThat(List.of("p99_wait", "mean_wait", "max_unmet", "max_runtime", "mean_slowdown"))
          .allSatisfy(name -> assertThat(cluster.value(name)).isInfinite());
      assertThat(cluster.value("finite_mean_wait")).isEqualTo(10_000);
      assertThat(summary.firstApplicationsLeft()).containsExactly("app-20");
    }
  }

  @Test
  void aParentTakesInItsChildrenAndAUserAllQueues() {
    try (var run = new MadeUpRun(folder)) {
      // More than one block of the log, so that its chains cross blocks.
      for (int i = 0; i < 1000; i++) {
        run.finished("root.bi.adhoc", "ana", 0)
            .finished("root.bi.daily", "bo", 60_000)
            .finished("root.etl", "ana", 180_000);
      }
      Summary summary = run.end(RunEnd.Ending.COMPLETE).summary();
      GroupStatistics parent = summary.queues().get("root.bi");
      assertThat(parent.applications()).isEqualTo(2000);
      assertThat(parent.value("mean_wait")).isEqualTo(30_000);
      assertThat(parent.value("max_slowdown")).isEqualTo(2);
      assertThat(parent.unmetMsByCause()).isEqualTo(Map.of(Cause.CLUSTER_FULL, 60_000_000L));
      assertThat(summary.users().get("ana").value("mean_runtime")).isEqualTo(150_000);
      assertThat(summary.cluster().value("p50_wait")).isEqualTo(60_000);
    }
  }

  @Test
  void aPeakIsTheLargestSumAtOneTime() {
    try (var run = new MadeUpRun(folder)) {
      run.sample(0, using("root.a", 50), using("root.b", 10))
          .sample(SAMPLE_MS, using("root.a", 30), using("root.b", 40));
      Summary summary = run.end(RunEnd.Ending.COMPLETE).summary();
      assertThat(summary.cluster().value("peak_used_mb")).isEqualTo(70 * 1024);
      assertThat(summary.queues().get("root.a").value("peak_used_mb")).isEqualTo(50 * 1024);
    }
  }

  private static QueueSample using(String path, long memoryGib) {
    return queue(path, 1, user("ana", gib(memoryGib, 1), NONE));
  }
}
