package headroom.engine.work;

import static headroom.engine.Fixtures.stage;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.Fixtures;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.spec.Durations;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskRunnerTest {
  private final Cluster cluster = Fixtures.cluster();
  private final TaskRunner tasks = new TaskRunner(cluster.clock());
  private final App app =
      Fixtures.start(
          cluster, new App(1, Fixtures.app("app", 0, stage(Durations.of(300, 100, 100), 0))));
  private final Container older = Fixtures.allocate(cluster, app);
  private final Container newer = Fixtures.allocate(cluster, app);
  private final Stage stage = openStage();
  private final List<String> ends = new ArrayList<>();

  @Test
  void tasksThatEndTogetherDoSoInTheOrderOfTheirContainers() {
    start(older);
    start(newer);
    start(older);
    assertThat(finishAll()).containsExactly("100 ms in 0", "100 ms in 1", "300 ms in 0");
    assertThat(stage.finished()).isTrue();
  }

  @Test
  void aContainerOutlivesItsTasks() {
    start(older);
    finishAll();
    start(older);
    assertThat(finishAll()).containsExactly("300 ms in 0", "400 ms in 0");
    assertThat(older.ended()).isFalse();
  }

  @Test
  void aKilledTaskNeverEndsAndIsTheNextToStartForItsWholeDuration() {
    Task first = start(older);
    cluster.clock().advanceTo(250);
    tasks.kill(first);
    assertThat(tasks.running()).isZero();
    assertThat(stage.waiting()).isEqualTo(3);
    start(newer);
    assertThat(finishAll()).containsExactly("550 ms in 1");
    assertThat(stage.finished()).isFalse();
  }

  @Test
  void everyStartAndEndIsProgress() {
    cluster.clock().advanceTo(7);
    start(older);
    assertThat(cluster.clock().progressMs()).isEqualTo(7);
    finishAll();
    assertThat(cluster.clock().progressMs()).isEqualTo(307);
  }

  private Stage openStage() {
    var graph = new StageGraph(app.spec().stages());
    graph.begin(cluster.nowMs());
    graph.openReady(0, opened -> {});
    return graph.get(0);
  }

  private Task start(Container container) {
    return tasks.start(
        stage,
        container,
        0,
        task -> ends.add(cluster.nowMs() + " ms in " + task.container().number()));
  }

  private List<String> finishAll() {
    while (tasks.running() > 0) {
      cluster.clock().advanceTo(tasks.nextEndMs());
      tasks.finishDue();
    }
    return ends;
  }
}
