package headroom.planner;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.reports.stats.Summary;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudyTest {
  private static final Study ONE_JOB =
      Study.builder()
          .scheduler("fifo")
          .nodes("worker", 1, 4096, 4)
          .submit(Job.of("etl-1", "ana").stage("map", 2, 2048, 1, Duration.ofSeconds(30)))
          .build();

  @Test
  void aBuiltScenarioRunsAndTakesOverrides() {
    // Beside the AM only one task fits. It runs from 2 s to 32 s, and the other from 33 s to 63 s.
    assertThat(ONE_JOB.run().cluster().value("max_runtime")).isEqualTo(63_000);
    assertThat(ONE_JOB.set("nodes.worker.memory", "8GiB").run().cluster().value("max_slowdown"))
        .isEqualTo(1);
  }

  @Test
  void savedResultsAreReadBack(@TempDir Path out) {
    Summary written = ONE_JOB.tablesOnly().withoutContainers().run(out);
    assertThat(Study.readSummary(out).cluster().values()).isEqualTo(written.cluster().values());
    assertThat(out.resolve("containers.csv")).doesNotExist();
  }

  @Test
  void continuousPacingWaitsForNoHeartbeat() {
    Study late =
        Study.builder()
            .scheduler("fifo")
            .nodes("worker", 1, 4096, 4)
            .submit(Job.of("a", "ana").submitAt(Duration.ofMillis(300)))
            .build();
    assertThat(late.run().cluster().value("max_wait")).isEqualTo(700);
    assertThat(late.set("pacing", "continuous").run().cluster().value("max_wait")).isZero();
  }

  @Test
  void aMapReduceJobAsksForItsReducesEarly() {
    Job job =
        Job.of("a", "ana")
            .framework("mapreduce")
            .conf("mapreduce.job.reduce.slowstart.completedmaps", 0)
            .stage("map", 1, 1024, 1, Duration.ofSeconds(30))
            .stage("reduce", 1, 1024, 1, Duration.ofSeconds(5));
    Study study = Study.builder().scheduler("fifo").nodes("worker", 1, 4096, 4).submit(job).build();

    // The map runs from 2 s, and the reduce has its container when that ends.
    assertThat(study.run().cluster().value("max_runtime")).isEqualTo(37_000);
    assertThat(study.run().cluster().value("max_slowdown")).isEqualTo(1);
  }

  @Test
  void aSparkJobRunsItsTasksInExecutors() {
    Job job =
        Job.of("a", "ana")
            .framework("spark")
            .conf("spark.executor.instances", 1)
            .conf("spark.executor.cores", 2)
            .stage("map", 4, 1024, 1, Duration.ofSeconds(30))
            .cpu(0.5)
            .pause(Duration.ofSeconds(10))
            .stage("write", 1, 1024, 1, Duration.ofSeconds(5));
    Study study = Study.builder().scheduler("fifo").nodes("worker", 1, 4096, 4).submit(job).build();
    // The executor is allocated at 1 s, and launched at the master's heartbeat of 1.401 s.
    assertThat(study.run().cluster().value("max_runtime")).isEqualTo(1401 + 60_000 + 10_000 + 5000);
    assertThat(study.set("spark.executor.cores", 4).run().cluster().value("max_runtime"))
        .isEqualTo(1401 + 30_000 + 10_000 + 5000);
  }
}
