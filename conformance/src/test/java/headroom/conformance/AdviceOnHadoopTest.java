package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.advise.Adviser;
import headroom.planner.advise.TriedChange;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code advise} writes, put to the real scheduler. */
class AdviceOnHadoopTest {
  @TempDir Path folder;

  private static TriedChange best(Path scenario, List<Target> targets, int runs) {
    return Adviser.advise(
            RunSpec.load(scenario),
            targets,
            OptionalInt.of(runs),
            new Sweep(new LocalEngine(), Progress.NONE))
        .bestSettings()
        .orElseThrow();
  }

  @Test
  void hadoopMeetsTheTargetsWithTheAdviceAndNotWithout() throws IOException {
    TuningProblem problem = TuningProblem.write(3, folder);
    TriedChange best = best(problem.scenario(), problem.targets(), 400);

    assertThat(problem.metOnHadoop(Map.of())).isLessThan(problem.targets().size());
    assertThat(problem.metOnHadoop(best.change().values())).isEqualTo(problem.targets().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity-auto-v2", "fair-tuning"})
  void theWrittenFilesRunAsTheChangeDid(String family) throws IOException {
    Path scenario = Main.family(family).write(1, folder);
    TriedChange best = best(scenario, List.of(), 80);

    TuningProblem.adopt(scenario, best.change().values());

    assertThat(Runner.summary(RunSpec.load(scenario)).cluster().values())
        .isEqualTo(best.summary().cluster().values());
    assertThat(SideBySide.differences(scenario)).isEmpty();
  }
}
