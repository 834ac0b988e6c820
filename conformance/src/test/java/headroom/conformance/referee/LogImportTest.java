package headroom.conformance.referee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import headroom.engine.api.Plugins;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.ImportOptions;
import headroom.traces.importers.ImportReport;
import headroom.traces.importers.Importer;
import headroom.traces.workload.WorkloadFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports what real ResourceManagers logged, and compares it with their own accounting. */
class LogImportTest {
  private static final String RM = "org.apache.hadoop.yarn.server.resourcemanager.";

  /** The times in these classes reach the log or {@code memorySeconds}. */
  private static final PatchingLoader HADOOP =
      new PatchingLoader(
          RealRelease.HADOOP_3_5,
          RM + "ResourceManager",
          RM + "ClientRMService",
          RM + "RMAppManager",
          RM + "rmapp.attempt.RMAppAttemptImpl",
          RM + "rmcontainer.RMContainerImpl$FinishedTransition",
          RM + "scheduler.SchedulerApplicationAttempt");

  @TempDir Path folder;

  /** The logs are in the time of Paris, which changes 40 minutes after each of these starts. */
  @ParameterizedTest
  @CsvSource({
    "capacity, 2024-10-27T00:20:00Z",
    "fair, 2024-03-31T00:20:00Z",
    "fifo, 2024-10-27T00:20:00Z"
  })
  void eachApplicationHoldsItsMemorySeconds(String scheduler, Instant start) throws Exception {
    Map<String, Long> mbSeconds = play(scheduler, start);
    String first = Files.readString(folder.resolve("stock/rm1.log"));
    String second = Files.readString(folder.resolve("stock/rm2.log"));
    assertThat(first + second).doesNotContain("OPERATION=");
    assertThat(second)
        .contains("NEW to RUNNING", "NEW to COMPLETED", "container_e01_", "to LOST", "_02_000001");
    if (!scheduler.equals("fifo")) {
      assertThat(first).containsPattern("preemptedNonAMContainers=[1-9]");
      assertThat(second).contains("Resource increase requests", "Resource decrease requests");
    }

    for (List<String> logs : List.of(List.of("stock"), List.of("stock", "audit"))) {
      Path workload = folder.resolve("workload.jsonl");
      // Without this option, work that had to be done again is replayed only once.
      var keepAll = new Setting("failed-attempts", "true", Location.of("test"));
      ImportReport report =
          new Importer(Plugins.builtIn(), ImportOptions.of(List.of(keepAll)))
              .run(logs.stream().map(folder::resolve).toList(), workload);
      List<AppSpec> apps = new ArrayList<>();
      WorkloadFile.sorted(workload, new Warnings()).forEach(apps::add);

      assertThat(Instant.ofEpochMilli(report.originMs())).isBetween(start, start.plusSeconds(10));
      assertThat(apps).extracting(AppSpec::id).containsExactlyElementsOf(mbSeconds.keySet());
      for (AppSpec app : apps) {
        assertThat(mbSeconds(app))
            .as("%s from %s", app.id(), logs)
            .isCloseTo((double) mbSeconds.get(app.id()), withinPercentage(1));
        assertThat(ImportMark.PLACED.isOn(app)).isEqualTo(!scheduler.equals("fifo"));
        assertThat(ImportMark.UNKNOWN_VCORES.isOn(app)).isEqualTo(!scheduler.equals("fair"));
      }
      double total = mbSeconds.values().stream().mapToDouble(Long::doubleValue).sum();
      assertThat(report.read().mbSeconds()).isCloseTo(total, withinPercentage(0.001));
    }
  }

  @SuppressWarnings("unchecked")
  private Map<String, Long> play(String scheduler, Instant start) throws Exception {
    Referee.avoidDns();
    Thread thread = Thread.currentThread();
    ClassLoader home = thread.getContextClassLoader();
    thread.setContextClassLoader(HADOOP);
    try {
      return (Map<String, Long>)
          HADOOP
              .loadClass(PatchingLoader.REPLAY + "TroubledNight")
              .getMethod("play", String.class, Instant.class, Path.class)
              .invoke(null, scheduler, start, folder);
    } finally {
      thread.setContextClassLoader(home);
    }
  }

  private static double mbSeconds(AppSpec app) {
    long masterMs = app.recorded().finishMs() - app.recorded().startMs();
    long mbMs = app.master().size().memoryMb() * masterMs;
    for (StageSpec stage : app.stages()) {
      for (int task = 0; task < stage.durations().count(); task++) {
        mbMs += stage.size().memoryMb() * stage.durations().ms(task);
      }
    }
    return (double) mbMs / 1000;
  }
}
