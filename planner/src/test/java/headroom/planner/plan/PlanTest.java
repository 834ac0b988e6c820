package headroom.planner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.planner.Specs;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
  @TempDir Path folder;
  private final List<String> bestSoFar = new ArrayList<>();

  /** 300 applications of 500 short tasks: enough containers for a run to be stopped. */
  private RunSpec busyDay() throws IOException {
    AppSpec[] apps =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    Specs.app("a", 500, Duration.ofSeconds(i == 220 ? 20 : 1))
                        .resubmitted("a" + i, 200_000L * i, "default"))
            .toArray(AppSpec[]::new);
    return Specs.of(folder, apps).with(Map.of(Specs.USER_LIMIT, "1", "sample", "1h"), "test");
  }

  private Plan plan(RunSpec spec, String target) {
    Progress progress =
        new Progress() {
          @Override
          public void found(String best) {
            bestSoFar.add(best);
          }
        };
    return Plan.search(
        new PlanRequest(
            spec,
            "worker",
            List.of(Target.parse(target)),
            List.of(),
            0,
            List.of(),
            1000,
            OptionalInt.empty()),
        new Sweep(new LocalEngine(), progress));
  }

  @Test
  void everySizeThatWasStoppedMissesWhenItIsRunToItsEnd() throws IOException {
    RunSpec spec = busyDay();

    Plan plan = plan(spec, "default:max_runtime<=200s");

    SizeCurve curve = plan.curves().get(0);
    int answer = curve.answer().orElseThrow();
    assertThat(curve.summaries()).doesNotContainKey(answer - 4);
    for (int nodes = answer - 4; nodes <= answer; nodes++) {
      Summary whole = Runner.summary(spec.with(Map.of("nodes.worker.count", "" + nodes), "test"));
      assertThat(whole.cluster().value("max_runtime") <= 200_000).isEqualTo(nodes == answer);
    }
    assertThat(bestSoFar).endsWith(answer + " nodes");
    PlanFiles.write(plan, folder, new Warnings());
    List<String> rows = Files.readAllLines(folder.resolve("plan.csv"));
    assertThat(rows).anyMatch(row -> row.matches("1," + (answer - 4) + ",false,+stopped,+"));
    assertThat(rows.stream().map(row -> row.split(",", -1).length).distinct()).hasSize(1);
  }

  @Test
  void aClusterThatIsFarTooLargeIsNotWhereTheSearchStarts() throws IOException {
    // 64 GiB of tasks and a master are on 8.1 nodes, and twice that leaves room for peaks.
    RunSpec spec =
        Specs.of(folder, Specs.app("a", 64))
            .with(Map.of(Specs.USER_LIMIT, "1", "nodes.worker.count", "900"), "test");

    SizeCurve curve = plan(spec, "max_slowdown<=1.1").curves().get(0);

    assertThat(curve.answer()).hasValue(9);
    assertThat(curve.sizes().last()).isEqualTo(17);
    assertThat(curve.summaries().keySet()).isEqualTo(curve.sizes());
  }
}
