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
import java.util.TreeMap;

/** Gets each variant's run: from the store if it is there, else from the sweep. */
final class VariantRuns {
  private record Missing(
      int position, Alternative alternative, String name, String fingerprint, Path scratch) {}

  private final RunStore store;
  private final Sweep sweep;
  private final Path scratch;
  private final Fingerprints fingerprints = new Fingerprints();
  private final Map<Integer, Comparison.Finished> finished = new TreeMap<>();
  private final Map<Integer, Comparison.Failed> failed = new TreeMap<>();
  private final List<Missing> missing = new ArrayList<>();

  VariantRuns(RunStore store, Sweep sweep, Path staging) {
    this.store = store;
    this.sweep = sweep;
    scratch = staging.resolve("unfinished");
  }

  Comparison run(List<Alternative> alternatives) throws IOException {
    for (int position = 0; position < alternatives.size(); position++) {
      look(position, alternatives.get(position));
    }
    int resumed = finished.size();
    List<Trial> trials =
        missing.stream()
            .map(run -> new Trial(sweep.shared(run.alternative.spec()), run.scratch))
            .toList();
    sweep.run(trials, (index, outcome) -> record(missing.get(index), outcome));
    Folders.delete(scratch);
    return new Comparison(
        List.copyOf(finished.values()), List.copyOf(failed.values()), resumed, List.of());
  }

  private void look(int position, Alternative alternative) throws IOException {
    String name = store.claimName(alternative.label());
    try {
      String fingerprint = fingerprints.of(sweep.shared(alternative.spec()));
      store
          .find(name, fingerprint)
          .ifPresentOrElse(
              run ->
                  finished.put(
                      position,
                      new Comparison.Finished(
                          position, alternative, RunStore.relativePath(name), run)),
              () ->
                  missing.add(
                      new Missing(
                          position, alternative, name, fingerprint, scratch.resolve(name))));
    } catch (InputException mistake) {
      failed.put(position, new Comparison.Failed(position, alternative, mistake));
    }
  }

  private void record(Missing run, TrialOutcome outcome) {
    if (outcome instanceof TrialOutcome.Failed failure) {
      failed.put(
          run.position, new Comparison.Failed(run.position, run.alternative, failure.failure()));
      return;
    }
    try {
      RunFolder folder =
          RunFolder.of(
              store.keep(run.scratch, run.name, run.fingerprint), outcome.result().summary());
      finished.put(
          run.position,
          new Comparison.Finished(
              run.position, run.alternative, RunStore.relativePath(run.name), folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
