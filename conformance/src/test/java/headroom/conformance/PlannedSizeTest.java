package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.referee.Referee;
import headroom.planner.plan.Plan;
import headroom.planner.plan.PlanRequest;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code plan} answers, put to the real scheduler. */
class PlannedSizeTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0} seed {1}")
  // In the last, maxRunningApps keeps the mean above 372 s at any size.
  @CsvSource({"capacity-auto-v2, 1, 150000", "capacity-users, 2, 150000", "fair-churn, 1, 420000"})
  void hadoopMeetsTheTargetWithThatSizeAndMissesItWithOneNodeFewer(
      String family, long seed, int targetMs) throws IOException {
    Path scenario = Main.family(family).write(seed, folder);
    List<Target> targets = List.of(Target.parse("mean_runtime<=" + targetMs + "ms"));
    var request =
        new PlanRequest(
            RunSpec.load(scenario),
            "worker",
            targets,
            List.of(),
            0,
            List.of(),
            1000,
            OptionalInt.empty());

    int nodes =
        Plan.search(request, new Sweep(new LocalEngine(), Progress.NONE))
            .answers()
            .get(0)
            .answer()
            .orElseThrow();

    assertThat(nodes).isGreaterThan(1);
    assertThat(hadoopsMeanRuntimeMs(scenario, nodes)).isLessThanOrEqualTo(targetMs);
    assertThat(hadoopsMeanRuntimeMs(scenario, nodes - 1)).isGreaterThan(targetMs);
  }

  private double hadoopsMeanRuntimeMs(Path scenario, int workers) throws IOException {
    String resized =
        Files.readString(scenario).replaceFirst("(name: worker\\s+count:) \\d+", "$1 " + workers);
    Path out = folder.resolve("with-" + workers);
    Referee.run(
        Files.writeString(folder.resolve("resized.yaml"), resized),
        out,
        Referee.Heartbeats.SKIP_IDLE);
    return SideBySide.rows(out.resolve("apps.csv")).stream()
        .mapToDouble(
            app ->
                app.get("state").equals("finished")
                    ? Long.parseLong(app.get("finish_ms")) - Long.parseLong(app.get("submit_ms"))
                    : Double.POSITIVE_INFINITY)
        .average()
        .orElseThrow();
  }
}
