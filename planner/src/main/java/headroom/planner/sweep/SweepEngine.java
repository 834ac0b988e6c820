package headroom.planner.sweep;

import headroom.engine.api.Named;
import java.util.List;
import java.util.function.BiConsumer;

/** Where trials run. It is selected by {@code --engine} and found as a service. */
public interface SweepEngine extends Named, AutoCloseable {
  /** Runs all trials, and reports each by its position as it ends, on the calling thread. */
  void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended);

  @Override
  default void close() {}
}
