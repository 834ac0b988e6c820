package headroom.models.fifo;

import static headroom.models.fair.Story.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.spec.Size;
import headroom.engine.waits.Cause;
import headroom.models.fair.Story;
import org.junit.jupiter.api.Test;

class FifoModelTest {
  private final Story story = new Story(new FifoFactory());

  @Test
  void fillsANodeInOneHeartbeatByMemoryAlone() {
    // Three tasks of 4 vcores start on a node that has 4.
    var run = story.nodes(1, 8, 4).submit("a", 0, "any", tasks(3, 2, 4, 5)).run();
    assertThat(run.allocations())
        .containsExactly("0 a AM", "1000 a tasks2", "1000 a tasks2", "1000 a tasks2");
    assertThat(run.app("a").queue()).isEqualTo("default");
  }

  @Test
  void passesOverAnApplicationThatDoesNotFitWithItsLaterStages() {
    // a's first task leaves 2 GiB, which its second stage takes in the same visit. When those
    // tasks end, a's first stage does not fit, so b goes before a's last small task.
    var run =
        story
            .nodes(1, 8, 8)
            .submit("a", 0, "q", tasks(2, 4, 1, 60), tasks(3, 1, 1, 5))
            .submit("b", 0, "q", tasks(1, 1, 1, 5))
            .run();
    assertThat(run.allocations())
        .startsWith(
            "0 a AM",
            "0 b AM",
            "1000 a tasks4",
            "1000 a tasks1",
            "1000 a tasks1",
            "7000 b tasks1",
            "62000 a tasks4");
  }

  @Test
  void blamesAFullClusterAndRerunsTheTasksOfALostNode() {
    var run =
        story
            .nodes(1, 3, 8)
            .nodes(1, Size.of(2048, 8), 0, 10_000)
            .submit("a", 0, "q", tasks(2, 2, 1, 20))
            .run();
    assertThat(run.containers)
        .extracting(Container::outcome)
        .containsExactly(Outcome.FINISHED, Outcome.FINISHED, Outcome.LOST, Outcome.FINISHED);
    assertThat(run.limit(Cause.CLUSTER_FULL).arithmetic()).contains("2,048 MiB");
  }
}
