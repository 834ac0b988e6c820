package headroom.planner.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Recorded;
import headroom.planner.Specs;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.ShiftCount;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestTest {
  @TempDir Path folder;

  @Test
  void onlyRecordedApplicationsThatFinishAreCompared() throws IOException {
    RunSpec spec =
        Specs.of(
            folder,
            recorded("a", "default"),
            recorded("b", "gone"),
            Specs.app("c", 1).resubmitted("c", 3_600_000, "default"));

    Backtest backtest =
        Backtest.run(
            spec, ShiftCount.BY_SIZE, folder.resolve("out"), Progress.NONE, new Warnings());

    // Two heartbeats come on top of the task's ten minutes.
    assertThat(backtest.all().figures())
        .containsEntry("applications", 1.0)
        .containsEntry("recorded_mean_runtime_ms", 600_000.0)
        .containsEntry("runtime_mean_absolute_error_ms", 2000.0);
    assertThat(String.join(" ", backtest.findings()))
        .contains(
            "1 application that finished on the cluster but not", "1 application without recorded");
  }

  private static AppSpec recorded(String id, String queue) {
    AppSpec app = Specs.app(id, 1);
    return new AppSpec(
        id,
        0,
        queue,
        app.user(),
        null,
        app.master(),
        app.stages(),
        null,
        Map.of(),
        null,
        new Recorded(0, 600_000),
        app.location());
  }
}
