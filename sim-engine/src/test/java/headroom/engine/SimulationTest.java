package headroom.engine;

import static headroom.engine.Fixtures.stage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.api.Plugins;
import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Outcome;
import headroom.engine.input.InputException;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.AppResult;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.Sample;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Workload;
import headroom.engine.waits.Limit;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitGroup;
import headroom.engine.waits.WaitReason;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.engine.work.TaskRunner;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The loop, around a scheduler that starts each application's first task at once, if it has one.
 */
public class SimulationTest {
  private static final long REMOVAL_MS = 2500;
  private static final long STALL_MS = 600_000;

  private final List<String> events = new ArrayList<>();
  private final List<AppResult> results = new ArrayList<>();

  /** Lets both nodes join at 0. */
  public static final class Joiner implements Controller.Factory {
    @Override
    public String name() {
      return "joiner";
    }

    @Override
    public Controller create(RunInput input, Cluster cluster, ClusterControl control) {
      return new Once(0, () -> cluster.topology().nodes().forEach(control::join));
    }
  }

  /** Removes the second node. */
  public static final class Remover implements Controller.Factory {
    @Override
    public String name() {
      return "remover";
    }

    @Override
    public Controller create(RunInput input, Cluster cluster, ClusterControl control) {
      return new Once(REMOVAL_MS, () -> control.remove(cluster.topology().nodes().get(1)));
    }
  }

  @Test
  void inAMillisecondControllersActThenTasksEndThenApplicationsArriveThenTheClusterIsSampled() {
    run(Scenario.NEVER, job("a", 0, REMOVAL_MS), job("b", REMOVAL_MS, 500));
    assertThat(events)
        .containsExactly(
            "0 n-0 joined, 1 present",
            "0 n-1 joined, 2 present",
            "0 a arrived",
            "0 sample",
            "1000 sample",
            "2000 sample",
            "2500 n-1 left, 1 present",
            "2500 a finished",
            "2500 b arrived",
            "3000 b finished",
            "3000 sample");
  }

  @Test
  void aRunIsCompleteWithItsLastApplicationWhateverAControllerStillPlans() {
    RunEnd end = run(Scenario.NEVER, job("a", 0, 700));
    assertThat(end.ending()).isEqualTo(RunEnd.Ending.COMPLETE);
    assertThat(end.endMs()).isEqualTo(700);
    assertThat(end.containers()).isEqualTo(1);
  }

  @Test
  void aRunThatIsCutOffReportsTheLiveAndTheUnsubmitted() {
    RunEnd end = run(1500, job("a", 0, 9000), job("b", 1501, 1));
    assertThat(end.ending()).isEqualTo(RunEnd.Ending.CUT_OFF);
    assertThat(results)
        .extracting(AppResult::state)
        .containsExactly(AppState.RUNNING, AppState.UNSUBMITTED);
    assertThat(results.get(0).usage().allocatedMbMs()).isEqualTo(1500);
  }

  @Test
  void aStallIsCountedFromTheLastChangeOfAController() {
    RunEnd end = run(Scenario.NEVER, Fixtures.app("stuck", 0));
    assertThat(end.ending()).isEqualTo(RunEnd.Ending.STALLED);
    assertThat(end.endMs()).isEqualTo(REMOVAL_MS + STALL_MS);
  }

  @Test
  void aLongTaskIsNoStall() {
    assertThat(run(Scenario.NEVER, job("a", 0, 3 * STALL_MS)).ending())
        .isEqualTo(RunEnd.Ending.COMPLETE);
  }

  @Test
  void applicationsOutOfOrderAreRefused() {
    assertThatThrownBy(() -> run(Scenario.NEVER, job("a", 5, 1), job("b", 4, 1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'b' is out of order");
  }

  private static AppSpec job(String id, long submitMs, long durationMs) {
    return Fixtures.app(id, submitMs, stage(Durations.of(durationMs), 0));
  }

  private RunEnd run(long untilMs, AppSpec... apps) {
    var input =
        new RunInput(
            Fixtures.twoNodes(untilMs),
            Workload.of(List.of(apps)),
            Plugins.builtIn(),
            new Warnings(),
            false);
    var sink =
        new ResultSink() {
          @Override
          public void sample(Sample sample) {
            events.add(sample.timeMs() + " sample");
          }

          @Override
          public void app(AppResult app) {
            results.add(app);
          }
        };
    return new Simulation(input, new Factory(), sink).run();
  }

  private static final class Once implements Controller {
    private final Runnable change;
    private long dueMs;

    Once(long dueMs, Runnable change) {
      this.dueMs = dueMs;
      this.change = change;
    }

    @Override
    public long nextMs() {
      return dueMs;
    }

    @Override
    public void act() {
      dueMs = Scenario.NEVER;
      change.run();
    }
  }

  private final class Factory implements SchedulerFactory {
    @Override
    public String name() {
      return "test";
    }

    @Override
    public ResourceTypes resourceTypes(RunInput input) {
      return Fixtures.TYPES;
    }

    @Override
    public boolean partitionsByLabel() {
      return false;
    }

    @Override
    public Scheduler create(RunInput input, Cluster cluster, TaskRunner tasks, ResultSink sink) {
      return new AtOnce(cluster, tasks, events);
    }
  }

  private record AtOnce(Cluster cluster, TaskRunner tasks, List<String> events)
      implements Scheduler, Task.Listener, WaitExplainer {
    @Override
    public void nodeDraining(Node node) {}

    @Override
    public void nodeReturned(Node node, boolean hadShrunk) {}

    @Override
    public void nodeJoined(Node node) {
      note(node.name() + " joined, " + cluster.topology().presentNodes() + " present");
    }

    @Override
    public void nodeLeft(Node node) {
      note(node.name() + " left, " + cluster.topology().presentNodes() + " present");
    }

    @Override
    public void submit(App app) {
      note(app.spec().id() + " arrived");
      var stages = new StageGraph(Fixtures.start(cluster, app).spec().stages());
      stages.begin(cluster.nowMs());
      stages.openReady(
          cluster.nowMs(), stage -> tasks.start(stage, Fixtures.allocate(cluster, app), 0, this));
    }

    @Override
    public void taskFinished(Task task) {
      App app = task.container().app();
      note(app.spec().id() + " finished");
      cluster.release(task.container(), Outcome.FINISHED);
      cluster.finish(app, AppState.FINISHED, "");
    }

    @Override
    public void act() {}

    @Override
    public long nextActionMs() {
      return Scenario.NEVER;
    }

    @Override
    public List<QueueView> leafQueues() {
      return List.of();
    }

    @Override
    public boolean considers(int type) {
      return true;
    }

    @Override
    public long idealRuntimeMs(AppSpec app) {
      return 0;
    }

    @Override
    public WaitReason reasonFor(WaitGroup group) {
      throw new AssertionError("nothing is ever pending");
    }

    @Override
    public Limit describe(WaitGroup group, WaitReason reason) {
      throw new AssertionError("nothing is ever pending");
    }

    @Override
    public WaitExplainer explainer() {
      return this;
    }

    private void note(String event) {
      events.add(cluster.nowMs() + " " + event);
    }
  }
}
