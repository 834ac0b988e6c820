package headroom.planner.sweep;

import java.util.List;
import java.util.function.BiConsumer;

/** Runs trials on all cores of this machine. */
public final class LocalEngine implements SweepEngine {
  @Override
  public String name() {
    return "local";
  }

  @Override
  public void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended) {
    TrialThreads.run(Runtime.getRuntime().availableProcessors(), trials, Trial::run, ended);
  }
}
