package headroom.planner.sweep;

import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.RunStoppedException;
import headroom.planner.run.Runner;
import headroom.planner.run.StopRule;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sweep.
 *
 * @param folder where its tables go; null if only its statistics are wanted
 * @param stops any of which ends it early
 */
public record Trial(RunSpec spec, @Nullable Path folder, List<StopRule> stops) {
  /** A run that goes to its end. */
  public Trial(RunSpec spec, @Nullable Path folder) {
    this(spec, folder, List.of());
  }

  /** Runs it here. A failure is kept, so that it does not take the other trials with it. */
  public TrialOutcome run() {
    try {
      return new TrialOutcome.Done(
          folder == null
              ? Runner.inMemory(spec, stops)
              : Runner.intoFolder(spec, folder, Progress.NONE, stops));
    } catch (RunStoppedException stop) {
      return new TrialOutcome.Stopped(stop);
    } catch (RuntimeException failure) {
      return new TrialOutcome.Failed(failure);
    }
  }
}
