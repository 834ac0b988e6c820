package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * An application's stages. One is ready when those before it have finished and its delay has
 * passed. Its tasks can start once it is opened, which happens only when the application next
 * looks.
 */
public final class StageGraph {
  private final Stage[] stages;

  /** Those that are not open, although all before them have finished. */
  private final BitSet unblocked = new BitSet();

  final BitSet withWaitingTasks = new BitSet();
  final TaskTime taskTime = new TaskTime();
  long nextOpenMs = Scenario.NEVER;
  long firstTaskMs = Container.NOT_YET;
  private long beginMs = Scenario.NEVER;
  private int unfinished;

  public StageGraph(List<StageSpec> specs) {
    stages = new Stage[specs.size()];
    unfinished = stages.length;
    for (int index = 0; index < stages.length; index++) {
      var stage = new Stage(this, index, specs.get(index));
      stages[index] = stage;
      stage.spec().after().forEach(earlier -> stages[earlier].dependents.add(stage));
      stage.unfinishedPrerequisites = stage.spec().after().size();
      unblocked.set(index, stage.unfinishedPrerequisites == 0);
    }
  }

  /** Sets the time from which the first stages' delays count, unless that has been done. */
  public void begin(long nowMs) {
    if (!hasBegun()) {
      beginMs = nowMs;
      nextOpenMs = nowMs;
    }
  }

  public boolean hasBegun() {
    return beginMs != Scenario.NEVER;
  }

  public int count() {
    return stages.length;
  }

  public Stage get(int index) {
    return stages[index];
  }

  /** Returns the first stage from that position on that has a waiting task, or -1. */
  public int nextWithWaitingTask(int from) {
    return withWaitingTasks.nextSetBit(from);
  }

  public boolean hasWaitingTask() {
    return !withWaitingTasks.isEmpty();
  }

  public boolean allFinished() {
    return unfinished == 0 && hasBegun();
  }

  /** Returns when its first task started, or {@link Container#NOT_YET}. */
  public long firstTaskMs() {
    return firstTaskMs;
  }

  /** Returns from when {@link #openReady} has something to do, unless a stage finishes earlier. */
  public long nextOpenMs() {
    return nextOpenMs;
  }

  /** Opens the stages that have become ready, in order, and passes each on. */
  public void openReady(long nowMs, Consumer<Stage> opened) {
    if (nowMs < nextOpenMs) {
      return;
    }
    nextOpenMs = Scenario.NEVER;
    for (int index = unblocked.nextSetBit(0); index >= 0; index = unblocked.nextSetBit(index + 1)) {
      Stage stage = stages[index];
      long readyMs = readyMs(stage);
      if (readyMs <= nowMs) {
        unblocked.clear(index);
        stage.open(readyMs);
        opened.accept(stage);
      } else {
        nextOpenMs = Math.min(nextOpenMs, readyMs);
      }
    }
  }

  void finish(Stage stage, long timeMs) {
    stage.finishedMs = timeMs;
    unfinished--;
    for (Stage dependent : stage.dependents) {
      if (--dependent.unfinishedPrerequisites == 0) {
        unblocked.set(dependent.index());
      }
    }
  }

  private long readyMs(Stage stage) {
    long readyMs = beginMs;
    for (int earlier : stage.spec().after()) {
      readyMs = Math.max(readyMs, stages[earlier].finishedMs);
    }
    return readyMs + stage.spec().delayMs();
  }
}
