package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.planner.output.Folders;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gets each variant's run: from the store if it is there, else from the sweep. */
final class VariantRuns {
  private record Missing(
      int position, Alternative alternative, String name, String fingerprint, Path scratch) {}

  private final RunStore store;
  private final Sweep sweep;
  private final Path scratch;
  private final Fingerprints fingerprints = new Fingerprints();
  private final Map<Integer, Comparison.Outcome> outcomesByPosition = new TreeMap<>();
  private final List<Missing> missing = new ArrayList<>();
  private int resumed;

  VariantRuns(RunStore store, Sweep sweep, Path staging) {
    this.store = store;
    this.sweep = sweep;
    scratch = staging.resolve("unfinished");
  }

  Comparison run(List<Alternative> alternatives) throws IOException {
    for (int position = 0; position < alternatives.size(); position++) {
      look(position, alternatives.get(position));
    }
    List<Trial> trials =
        missing.stream()
            .map(run -> new Trial(sweep.shared(run.alternative.spec()), run.scratch))
            .toList();
    sweep.run(trials, (index, outcome) -> record(missing.get(index), outcome));
    Folders.delete(scratch);
    return new Comparison(List.copyOf(outcomesByPosition.values()), resumed, List.of());
  }

  private void look(int position, Alternative alternative) throws IOException {
    String name = store.claimName(alternative.label());
    try {
      String fingerprint = fingerprints.of(sweep.shared(alternative.spec()));
      Optional<RunFolder> earlier = store.find(name, fingerprint);
      if (earlier.isPresent()) {
        resumed++;
        outcomesByPosition.put(position, finished(alternative, name, earlier.get()));
      } else {
        missing.add(new Missing(position, alternative, name, fingerprint, scratch.resolve(name)));
      }
    } catch (InputException mistake) {
      outcomesByPosition.put(position, new Comparison.Failed(alternative, mistake));
    }
  }

  private void record(Missing run, TrialOutcome outcome) {
    outcomesByPosition.put(
        run.position,
        outcome instanceof TrialOutcome.Failed failed
            ? new Comparison.Failed(run.alternative, failed.failure())
            : finished(
                run.alternative, run.name, RunFolder.of(keep(run), outcome.result().summary())));
  }

  private Path keep(Missing run) {
    try {
      return store.keep(run.scratch, run.name, run.fingerprint);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Comparison.Finished finished(Alternative alternative, String name, RunFolder run) {
    return new Comparison.Finished(alternative, RunStore.relativePath(name), run);
  }
}
