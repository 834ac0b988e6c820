package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.planner.output.Staging;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.RunResult;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets each variant's run, from the store or else from the sweep, and sets it against the first.
 */
final class VariantRuns {
  private static final Logger LOG = LoggerFactory.getLogger(VariantRuns.class);

  /** A variant on its way to an outcome, which is either a folder or a failure. */
  private static final class Pending {
    final Variant variant;
    final String name;
    String fingerprint = "";
    @Nullable RunFolder run;
    @Nullable RuntimeException failure;

    Pending(Variant variant, String name) {
      this.variant = variant;
      this.name = name;
    }
  }

  private final RunStore store;
  private final Sweep sweep;
  private final Staging staging;
  private final Fingerprints fingerprints;
  private int resumed;

  VariantRuns(RunStore store, Sweep sweep, Staging staging, Fingerprints fingerprints) {
    this.fingerprints = fingerprints;
    this.store = store;
    this.sweep = sweep;
    this.staging = staging;
  }

  /** Returns the outcomes in the order given. */
  List<Comparison.Outcome> run(List<Variant> variants, List<Target> targets) throws IOException {
    List<Pending> all = new ArrayList<>();
    List<Pending> missing = new ArrayList<>();
    for (Variant variant : variants) {
      Pending pending = lookUp(variant);
      all.add(pending);
      if (pending.run != null) {
        resumed++;
        LOG.debug("{} was run before, with the same inputs", variant.label());
      } else if (pending.failure == null) {
        store.refuseToReplace(pending.name, variant.spec().resultFiles());
        missing.add(pending);
      }
    }
    sweep.run(
        missing.stream()
            .map(
                pending ->
                    new Trial(sweep.shared(pending.variant.spec()), staging.scratch(pending.name)))
            .toList(),
        (index, outcome) -> keep(missing.get(index), outcome));
    return outcomes(all, targets);
  }

  /** Returns how many of the runs an earlier command had already made. */
  int resumed() {
    return resumed;
  }

  private Pending lookUp(Variant variant) throws IOException {
    var pending = new Pending(variant, store.claimName(variant.label()));
    try {
      pending.fingerprint = fingerprints.of(sweep.shared(variant.spec()));
      pending.run = store.find(pending.name, pending.fingerprint).orElse(null);
    } catch (InputException mistake) {
      pending.failure = mistake;
    }
    return pending;
  }

  private void keep(Pending pending, TrialOutcome outcome) {
    if (outcome instanceof TrialOutcome.Failed failed) {
      pending.failure = failed.failure();
      return;
    }
    try {
      Path folder = store.keep(staging.scratch(pending.name), pending.name, pending.fingerprint);
      pending.run = new RunFolder(folder, outcome.result().summary());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Comparison.Outcome> outcomes(List<Pending> all, List<Target> targets) {
    List<Comparison.Outcome> outcomes = new ArrayList<>();
    RunFolder baseline = null;
    RunResult before = null;
    for (Pending pending : all) {
      RunFolder run = pending.run;
      if (run == null) {
        outcomes.add(
            new Comparison.Failed(pending.variant, Objects.requireNonNull(pending.failure)));
        continue;
      }
      RunResult after = run.result();
      if (baseline == null || before == null) {
        baseline = run;
        before = after;
      }
      PairedApps apps = PairedApps.of(before, after);
      RunDifference difference = RunDifference.between(before.summary(), after.summary(), apps);
      outcomes.add(
          new Comparison.Finished(
              pending.variant,
              RunStore.relativePath(pending.name),
              run,
              difference,
              MastersShare.between(baseline, run, apps),
              TargetResult.of(targets, run.summary(), difference.cluster().lost()),
              List.of(),
              List.of()));
    }
    return outcomes;
  }
}
