package headroom.planner.sweep;

import headroom.engine.input.InputException;
import headroom.planner.run.RunStoppedException;
import headroom.reports.stats.RunResult;
import java.util.Optional;

/** What became of a {@link Trial}. */
public sealed interface TrialOutcome {
  /** Returns the result, or throws the failure. */
  RunResult result();

  /** Returns the result, or nothing if the run was refused as bad input. A bug is thrown. */
  default Optional<RunResult> unlessRefused() {
    return this instanceof Failed failed && failed.failure() instanceof InputException
        ? Optional.empty()
        : Optional.of(result());
  }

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
