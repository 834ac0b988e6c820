package headroom.engine.cluster;

import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The progress of one stage's tasks. */
public final class Stage {
  private final StageSpec spec;
  final Durations durations;

  /** Tasks from this one on have never started. */
  private int firstUntried;

  private @Nullable BitSet interrupted;
  private int waiting;
  private int unfinished;
  long finishedMs = Scenario.NEVER;

  Stage(StageSpec spec) {
    this.spec = spec;
    durations = spec.durations();
    waiting = durations.count();
    unfinished = waiting;
  }

  public StageSpec spec() {
    return spec;
  }

  /** Returns the number of tasks that are neither running nor finished. */
  public int waiting() {
    return waiting;
  }

  public int unfinished() {
    return unfinished;
  }

  public boolean finished() {
    return finishedMs != Scenario.NEVER;
  }

  /** Finishes a stage that has no tasks, as of the time at which it became ready. */
  public void finishEmpty(long readyMs) {
    finishedMs = readyMs;
  }

  int startFirstWaiting() {
    waiting--;
    if (interrupted == null || interrupted.isEmpty()) {
      return firstUntried++;
    }
    int task = interrupted.nextSetBit(0);
    interrupted.clear(task);
    return task;
  }

  void interrupt(int task) {
    if (interrupted == null) {
      interrupted = new BitSet();
    }
    interrupted.set(task);
    waiting++;
  }

  void finishTask(long nowMs) {
    if (--unfinished == 0) {
      finishedMs = nowMs;
    }
  }
}
