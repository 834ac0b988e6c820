package headroom.planner.sweep;

import headroom.planner.run.RunStoppedException;
import headroom.reports.stats.RunResult;

/** What became of a {@link Trial}. */
public sealed interface TrialOutcome {
  /** Returns the result, or throws the failure. */
  RunResult result();

  /** It ran to its end. */
  record Done(RunResult result) implements TrialOutcome {}

  /** One of its rules ended it early. */
  record Stopped(RunStoppedException stop) implements TrialOutcome {
    @Override
    public RunResult result() {
      throw stop;
    }
  }

  /** It was refused as bad input, or met a bug. */
  record Failed(RuntimeException failure) implements TrialOutcome {
    @Override
    public RunResult result() {
      throw failure;
    }
  }
}
