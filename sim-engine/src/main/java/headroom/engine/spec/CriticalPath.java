package headroom.engine.spec;

import java.util.List;
import java.util.function.LongUnaryOperator;

/** The longest chain of an application's stages. */
public final class CriticalPath {
  private CriticalPath() {}

  /** Returns its length if every task starts as soon as its stage is ready. */
  public static long lengthMs(List<StageSpec> stages) {
    return lengthMs(stages, readyMs -> readyMs);
  }

  /** Returns its length if the tasks of a stage start at a time that follows from its readiness. */
  public static long lengthMs(List<StageSpec> stages, LongUnaryOperator startMsIfReadyAt) {
    long[] finishedMs = new long[stages.size()];
    long lastMs = 0;
    for (int index = 0; index < finishedMs.length; index++) {
      StageSpec stage = stages.get(index);
      long readyMs = 0;
      for (int earlier : stage.after()) {
        readyMs = Math.max(readyMs, finishedMs[earlier]);
      }
      readyMs += stage.delayMs();
      finishedMs[index] =
          stage.durations().count() == 0
              ? readyMs
              : startMsIfReadyAt.applyAsLong(readyMs) + stage.durations().longestMs();
      lastMs = Math.max(lastMs, finishedMs[index]);
    }
    return lastMs;
  }
}
