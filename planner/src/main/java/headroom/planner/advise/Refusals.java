package headroom.planner.advise;

import headroom.planner.output.Folders;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.reports.explain.Endings;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Applications that were rejected or failed did not wait, so no cause of waiting covers them. */
final class Refusals {
  private Refusals() {}

  /**
   * Returns how many there were and why; nothing if there were none. Only {@code apps.csv} has the
   * reasons, so the run is made again into {@code scratch}, which is deleted afterwards.
   */
  static List<String> explain(Summary summary, RunSpec spec, Sweep sweep, Path scratch) {
    Optional<String> count =
        Endings.refusals(summary.cluster(), "no change is tried for them, so mend that first");
    if (count.isEmpty()) {
      return List.of();
    }
    List<String> sentences = new ArrayList<>(List.of(count.get()));
    sweep.run(
        List.of(new Trial(spec.withContainers(false), scratch)),
        (position, outcome) ->
            sentences.addAll(
                Endings.firstRefusalsByQueue(RunFolder.of(scratch, outcome.result().summary()))));
    try {
      Folders.delete(scratch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sentences;
  }
}
