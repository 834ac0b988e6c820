package headroom.planner.compare;

import headroom.planner.output.Staging;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.RunResult;
import headroom.reports.tables.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;

/**
 * The runs that test a comparison's answer, such as its variants under shifts of timing. They are
 * kept like the variants' own, so that an interrupted command need not make them again.
 */
final class Reruns {
  private final RunStore store;
  private final Sweep sweep;
  private final Staging staging;
  private final Fingerprints fingerprints;

  Reruns(RunStore store, Sweep sweep, Staging staging, Fingerprints fingerprints) {
    this.store = store;
    this.sweep = sweep;
    this.staging = staging;
    this.fingerprints = fingerprints;
  }

  /** Returns the results in the order given. Each is read when asked for, as there may be many. */
  List<Supplier<RunResult>> run(List<RunSpec> specs) {
    List<Supplier<RunResult>> results = new ArrayList<>();
    Map<String, Trial> missing = new LinkedHashMap<>();
    for (RunSpec given : specs) {
      RunSpec spec = sweep.shared(given).withContainers(false);
      String fingerprint = fingerprints.of(spec);
      Path folder = store.claimRerun(fingerprint);
      if (!Uncheck.get(() -> RunStore.holdsRun(folder, fingerprint))) {
        missing.put(fingerprint, new Trial(spec, staging.scratch(fingerprint)));
      }
      results.add(() -> RunFolder.open(folder).result());
    }
    List<String> order = List.copyOf(missing.keySet());
    sweep.run(List.copyOf(missing.values()), (index, outcome) -> keep(order.get(index), outcome));
    return results;
  }

  /** Returns the results of variants in which assumed CPU use is multiplied by a factor. */
  List<Supplier<RunResult>> atCpuUse(List<Comparison.Finished> variants, double factor) {
    // Less of a use that slowed nothing changes nothing.
    Predicate<Comparison.Finished> changes =
        variant -> factor > 1 || variant.summary().restsOnAssumedCpu();
    Iterator<Supplier<RunResult>> changed =
        run(variants.stream()
                .filter(changes)
                .map(each -> each.variant().spec().withAssumedCpuTimes(factor))
                .toList())
            .iterator();
    List<Supplier<RunResult>> results = new ArrayList<>();
    variants.forEach(
        variant -> results.add(changes.test(variant) ? changed.next() : variant.run()::result));
    return results;
  }

  private void keep(String fingerprint, TrialOutcome outcome) {
    if (outcome instanceof TrialOutcome.Failed failed) {
      throw failed.failure();
    }
    Uncheck.run(() -> store.keepRerun(staging.scratch(fingerprint), fingerprint));
  }
}
