package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The progress of one stage's tasks. It has finished once each of them has. */
public final class Stage {
  private final StageGraph graph;
  private final int index;
  private final StageSpec spec;
  final Durations durations;

  /** Tasks from this one on have never started. */
  private int firstUntried;

  /** The tasks that were killed and have not started again. */
  private @Nullable BitSet retries;

  /** The tasks that have had to run again after they had finished. */
  private @Nullable BitSet repeats;

  private int waiting;
  private int unfinished;
  private boolean open;
  long finishedMs = Scenario.NEVER;

  /** The stages that wait for this one, and the number of those for which it still waits. */
  final List<Stage> dependents = new ArrayList<>(0);

  int unfinishedPrerequisites;

  /** Known once a task has started in a run with contention. */
  @Nullable CpuDemand demand;

  Stage(StageGraph graph, int index, StageSpec spec) {
    this.graph = graph;
    this.index = index;
    this.spec = spec;
    durations = spec.durations();
    unfinished = durations.count();
  }

  /** Returns its position among the application's stages. */
  public int index() {
    return index;
  }

  public StageSpec spec() {
    return spec;
  }

  /** Returns whether its tasks may start, or already have. */
  public boolean isOpen() {
    return open;
  }

  /** Returns the number of tasks that could start now. */
  public int waiting() {
    return waiting;
  }

  /** Returns the number of tasks that wait or run, or will once it is open. */
  public int unfinished() {
    return unfinished;
  }

  /** Makes a finished task wait again, since its output was lost. A finished stage stays so. */
  public void repeatTask(int task) {
    repeats = Objects.requireNonNullElseGet(repeats, BitSet::new);
    repeats.set(task);
    unfinished++;
    retryTask(task);
  }

  public boolean finished() {
    return finishedMs != Scenario.NEVER;
  }

  TaskTime taskTime() {
    return graph.taskTime;
  }

  /** A stage without tasks finishes as of the time at which it became ready. */
  void open(long readyMs) {
    open = true;
    waiting = unfinished;
    graph.withWaitingTasks.set(index, waiting > 0);
    if (unfinished == 0) {
      graph.finish(this, readyMs);
    }
  }

  /** Returns the position of the first waiting task, which no longer waits. */
  int startTask(long nowMs) {
    if (--waiting == 0) {
      graph.withWaitingTasks.clear(index);
    }
    if (firstUntried == 0 && graph.firstTaskMs == Container.NOT_YET) {
      graph.firstTaskMs = nowMs;
    }
    if (retries == null || retries.isEmpty()) {
      return firstUntried++;
    }
    int task = retries.nextSetBit(0);
    retries.clear(task);
    return task;
  }

  boolean isRepeat(int task) {
    return repeats != null && repeats.get(task);
  }

  void retryTask(int task) {
    if (retries == null) {
      retries = new BitSet();
    }
    retries.set(task);
    waiting++;
    graph.withWaitingTasks.set(index);
  }

  void finishTask(long nowMs) {
    if (--unfinished == 0 && !finished()) {
      graph.finish(this, nowMs);
      graph.nextOpenMs = nowMs;
    }
  }
}
