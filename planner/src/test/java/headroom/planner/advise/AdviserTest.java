package headroom.planner.advise;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.Specs;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviserTest {
  @TempDir Path folder;

  @Test
  void aUserLimitIsLiftedBeforeNodesAreBought() throws IOException {
    Advice advice =
        Adviser.advise(
            Specs.of(folder, Specs.app("a", 12)), List.of(), OptionalInt.empty(), Specs.sweep());

    // A limit of 4 GiB lets the master and four tasks run, so three waves become one.
    TriedChange best = advice.ranked().get(0);
    assertThat(best.change().settings()).containsKey(Specs.USER_LIMIT);
    assertThat(best.gain()).isBetween(0.65, 0.67);
    assertThat(advice.needsNodes()).isFalse();
  }

  @Test
  void aFullClusterNeedsNodes() throws IOException {
    RunSpec spec = Specs.of(folder, Specs.app("a", 60)).with(Map.of(Specs.USER_LIMIT, "1"), "test");

    Advice advice = Adviser.advise(spec, List.of(), OptionalInt.empty(), Specs.sweep());

    assertThat(advice.needsNodes()).isTrue();
    assertThat(advice.ranked().get(0).change().values()).containsEntry("nodes.worker.count", "8");
  }
}
