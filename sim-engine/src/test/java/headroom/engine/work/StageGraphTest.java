package headroom.engine.work;

import static headroom.engine.Fixtures.stage;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.Fixtures;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageGraphTest {
  private final Cluster cluster = Fixtures.cluster();
  private final TaskRunner tasks = new TaskRunner(cluster.clock());
  private App app;
  private StageGraph graph;

  @Test
  void aStageIsReadyItsDelayAfterTheLastStageBeforeIt() {
    submitAt(
        100,
        stage(Durations.of(10), 0),
        stage(Durations.of(30), 0),
        stage(Durations.of(1), 5, 0, 1));
    assertThat(openAt(100)).containsExactly(0, 1);
    run(0);
    run(1);
    assertThat(openAt(110)).isEmpty();
    assertThat(graph.nextOpenMs()).isEqualTo(Scenario.NEVER);
    assertThat(openAt(130)).isEmpty();
    assertThat(graph.nextOpenMs()).isEqualTo(135);
    assertThat(openAt(135)).containsExactly(2);
    run(2);
    assertThat(graph.allFinished()).isFalse();
    openAt(136);
    assertThat(graph.allFinished()).isTrue();
    assertThat(graph.firstTaskMs()).isEqualTo(100);
  }

  @Test
  void anEmptyStageFinishesWhenItWasReadyHoweverLateItIsOpened() {
    submitAt(0, stage(Durations.of(), 20), stage(Durations.of(1), 30, 0));
    assertThat(openAt(49)).containsExactly(0);
    assertThat(graph.hasWaitingTask()).isFalse();
    assertThat(openAt(50)).containsExactly(1);
    assertThat(graph.nextWithWaitingTask(0)).isEqualTo(1);
  }

  @Test
  void noTaskWaitsBeforeItsStageIsOpened() {
    submitAt(0, stage(Durations.uniform(3, 1), 0));
    assertThat(graph.get(0).waiting()).isZero();
    openAt(0);
    assertThat(graph.get(0).waiting()).isEqualTo(3);
  }

  private void submitAt(long timeMs, StageSpec... stages) {
    cluster.clock().advanceTo(timeMs);
    app = Fixtures.start(cluster, new App(1, Fixtures.app("app", timeMs, stages)));
    graph = new StageGraph(app.spec().stages());
    graph.begin(timeMs);
  }

  private void run(int stage) {
    tasks.start(graph.get(stage), Fixtures.allocate(cluster, app), 0, task -> {});
  }

  private List<Integer> openAt(long timeMs) {
    cluster.clock().advanceTo(timeMs);
    tasks.finishDue();
    List<Integer> opened = new ArrayList<>();
    graph.openReady(timeMs, stage -> opened.add(stage.index()));
    return opened;
  }
}
