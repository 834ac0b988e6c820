package headroom.planner.sweep;

import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sweep.
 *
 * @param folder where its tables go; null if only its statistics are wanted
 */
public record Trial(RunSpec spec, @Nullable Path folder) {
  /** Runs it here. A failure is kept, so that it does not take the other trials with it. */
  public TrialOutcome run() {
    try {
      return new TrialOutcome.Done(
          folder == null ? Runner.inMemory(spec) : Runner.intoFolder(spec, folder, Progress.NONE));
    } catch (RuntimeException failure) {
      return new TrialOutcome.Failed(failure);
    }
  }
}
