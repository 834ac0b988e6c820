package headroom.planner;

import headroom.engine.spec.AppSpec;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import headroom.traces.workload.WorkloadWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** Scenarios of one queue on nodes of 8 GiB, in which a user may take a quarter. */
public final class Specs {
  public static final String USER_LIMIT = "yarn.scheduler.capacity.root.default.user-limit-factor";

  private static final String SCENARIO =
      """
      scheduler: capacity
      workload: w.jsonl
      nodes: [{name: worker, count: 2, memory: 8GiB, vcores: 8}]
      set:
        yarn.scheduler.capacity.root.queues: default
        yarn.scheduler.capacity.root.default.capacity: 100
        yarn.scheduler.capacity.root.default.user-limit-factor: 0.25
      """;

  private Specs() {}

  /** Writes the scenario and its workload into a folder. */
  public static RunSpec of(Path folder, AppSpec... apps) throws IOException {
    try (var writer = new WorkloadWriter(folder.resolve("w.jsonl"))) {
      Arrays.stream(apps).forEach(writer::add);
      writer.commit();
    }
    return RunSpec.load(Files.writeString(folder.resolve("scenario.yaml"), SCENARIO));
  }

  /** Returns an application with tasks of 1 GiB that take ten minutes. */
  public static AppSpec app(String id, int tasks) {
    return app(id, tasks, Duration.ofMinutes(10));
  }

  /** Returns an application with tasks of 1 GiB. */
  public static AppSpec app(String id, int tasks, Duration each) {
    return Job.of(id, "ana").stage("s", tasks, 1024, 1, each).spec();
  }

  public static Sweep sweep() {
    return new Sweep(new LocalEngine(), Progress.NONE);
  }
}
