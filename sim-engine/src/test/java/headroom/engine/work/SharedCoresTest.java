package headroom.engine.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.Fixtures;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.engine.results.CoreSample;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the runner against the model's formulas, written out plainly and solved by bisection. */
class SharedCoresTest {
  /** One percent of the 1,024 cores and vcores of the fixture's node. */
  private static final double CORES = 10.24;

  private static final double CAP_PER_VCORE = 0.01;

  /** A task, which is killed at {@code killMs} unless it has ended by then. */
  private static final class Planned {
    final long startMs;
    final long killMs;
    final long durationMs;
    final int threads;
    final double share;
    final int vcores;
    double leftMs;
    double expectedEndMs = -1;
    long endMs = -1;

    Planned(SplittableRandom random) {
      startMs = 1000L * random.nextInt(200);
      killMs = random.nextInt(5) == 0 ? startMs + random.nextInt(1, 60_000) : Scenario.NEVER;
      durationMs = random.nextInt(1, 60_000);
      threads = random.nextInt(1, 5);
      share = random.nextInt(11) / 10.0;
      vcores = random.nextInt(50, 400);
      leftMs = (double) durationMs;
    }

    double speed(Cgroups.Mode mode, double level) {
      double weight = mode == Cgroups.Mode.NONE ? threads : vcores;
      double cap = mode == Cgroups.Mode.STRICT ? CAP_PER_VCORE * vcores : threads;
      double rate = Math.min(1, Math.min(level * weight, cap) / threads);
      return 1 / (1 - share + share / rate);
    }
  }

  @ParameterizedTest
  @EnumSource(Cgroups.Mode.class)
  void randomTasksEndWhenTheFormulasSay(Cgroups.Mode mode) {
    int slowed = 0;
    for (int seed = 0; seed < 40; seed++) {
      var random = new SplittableRandom(seed);
      List<Planned> plan = new ArrayList<>();
      while (plan.size() < 10 + seed) {
        plan.add(new Planned(random));
      }
      workOut(plan, mode);
      run(plan, mode);
      for (Planned task : plan) {
        // The runner rounds each end to a millisecond, and that moves the ends after it.
        assertThat((double) task.endMs)
            .as("seed %s", seed)
            .isCloseTo(task.expectedEndMs, within(5.0));
        slowed += task.endMs > task.startMs + task.durationMs ? 1 : 0;
      }
    }
    assertThat(slowed).isGreaterThan(100);
  }

  private static void workOut(List<Planned> plan, Cgroups.Mode mode) {
    for (double nowMs = 0; Double.isFinite(nowMs); ) {
      List<Planned> running = new ArrayList<>();
      double nextMs = Double.POSITIVE_INFINITY;
      for (Planned task : plan) {
        if (task.startMs > nowMs) {
          nextMs = Math.min(nextMs, (double) task.startMs);
        } else if (task.leftMs > 1e-6 && task.killMs > nowMs) {
          running.add(task);
        }
      }
      double level = level(running, mode);
      for (Planned task : running) {
        nextMs =
            Math.min(
                nextMs,
                Math.min((double) task.killMs, nowMs + task.leftMs / task.speed(mode, level)));
      }
      for (Planned task : running) {
        task.leftMs -= (nextMs - nowMs) * task.speed(mode, level);
        task.expectedEndMs = task.leftMs > 1e-6 ? -1 : nextMs;
      }
      nowMs = nextMs;
    }
  }

  private static double level(List<Planned> running, Cgroups.Mode mode) {
    double low = 0;
    double high = 2;
    for (int step = 0; step < 60; step++) {
      double middle = (low + high) / 2;
      double used = 0;
      for (Planned task : running) {
        used += task.threads * task.share * task.speed(mode, middle);
      }
      low = used <= CORES ? middle : low;
      high = used <= CORES ? high : middle;
    }
    return low;
  }

  private static void run(List<Planned> plan, Cgroups.Mode mode) {
    Cluster cluster = Fixtures.cluster();
    Node node = cluster.topology().nodes().get(0);
    var settings =
        new ContentionSettings(1, new Cgroups(mode, 1, true), Cgroups.NONE, List.of(node.group()));
    var runner = new TaskRunner(cluster.clock(), cluster.topology(), settings);
    Task[] started = new Task[plan.size()];
    for (long nowMs = 0; nowMs != Scenario.NEVER; ) {
      cluster.clock().advanceTo(nowMs);
      runner.finishDue();
      long nextMs = Scenario.NEVER;
      for (int i = 0; i < plan.size(); i++) {
        Planned task = plan.get(i);
        if (task.startMs == nowMs) {
          started[i] = start(task, cluster, runner);
        } else if (task.killMs == nowMs && task.endMs < 0) {
          runner.kill(started[i]);
        }
        long dueMs = task.startMs > nowMs ? task.startMs : task.killMs;
        nextMs = dueMs > nowMs ? Math.min(nextMs, dueMs) : nextMs;
      }
      assertThat(Objects.requireNonNull(runner.sample(node.partition())).busy())
          .isLessThanOrEqualTo(CORES);
      nowMs = Math.min(nextMs, runner.nextEndMs());
    }
    assertThat(runner.running()).isZero();
    assertThat(runner.sample(node.partition())).isEqualTo(new CoreSample(0, 0, 0));
  }

  private static Task start(Planned task, Cluster cluster, TaskRunner runner) {
    var stage =
        Fixtures.stage(Durations.of(task.durationMs), 0)
            .withCpu(new CpuUse(task.share, task.threads));
    App app = Fixtures.start(cluster, new App(1, Fixtures.app("app", 0, stage)));
    var graph = new StageGraph(List.of(stage));
    graph.begin(cluster.nowMs());
    graph.openReady(cluster.nowMs(), opened -> {});
    Node node = cluster.topology().nodes().get(0);
    var request =
        new Request(0, "task", Resources.of(1, task.vcores), Fixtures.SIZE, node.partition());
    return runner.start(
        graph.get(0),
        cluster.allocate(app, request, node),
        0,
        ended -> task.endMs = cluster.nowMs());
  }
}
