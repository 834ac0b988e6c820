package headroom.planner.compare;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.Specs;
import headroom.planner.output.Folders;
import headroom.planner.run.RunSpec;
import headroom.planner.run.ShiftCount;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.stats.GroupDifference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  @TempDir Path folder;

  private Comparison compare(String values) throws IOException {
    RunSpec spec = Specs.of(folder, Specs.app("a", 12));
    return Comparison.run(
        Variant.of(List.of(spec), List.of(Vary.parse(Specs.USER_LIMIT + "=" + values))),
        List.of(Target.parse("max_runtime<=11m")),
        ShiftCount.BY_SIZE,
        folder.resolve("out"),
        false,
        Specs.sweep());
  }

  @Test
  void eachVariantIsSetAgainstTheFirstAndAgainstTheTargets() throws IOException {
    List<Comparison.Finished> variants = compare("0.25,1").finished();

    assertThat(variants)
        .map(variant -> TargetResult.allMet(variant.verdicts()))
        .containsExactly(false, true);
    assertThat(variants)
        .map(variant -> variant.difference().cluster().direction())
        .containsExactly(GroupDifference.Direction.SAME, GroupDifference.Direction.GAINS);
  }

  @Test
  void theRunsOfAComparisonThatWasNotSavedAreResumed() throws IOException {
    compare("0.25");

    Comparison withTypo = compare("0.25,0.5,l");
    Comparison mended = compare("0.25,0.5,1");

    assertThat(withTypo.saved()).isFalse();
    assertThat(mended.resumed()).isEqualTo(2);
    assertThat(Folders.list(folder.resolve("out/runs"))).hasSize(3);
    assertThat(folder.resolve("out/.waiting")).doesNotExist();
  }
}
