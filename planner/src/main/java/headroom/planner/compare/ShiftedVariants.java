package headroom.planner.compare;

import headroom.planner.run.ShiftCount;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.RunResult;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Repeats the variants of a comparison under shifts of timing, each against the baseline's. */
final class ShiftedVariants {
  private ShiftedVariants() {}

  /** Returns the same outcomes, of which those that ran now have their spread. */
  static List<Comparison.Outcome> addTo(
      List<Comparison.Outcome> outcomes, List<Target> targets, ShiftCount count, Reruns reruns) {
    List<Comparison.Finished> variants = Comparison.only(outcomes, Comparison.Finished.class);
    int shifts = count.beside(variants.stream().map(Comparison.Finished::summary).toList());
    List<Supplier<RunResult>> results =
        reruns.run(
            variants.stream()
                .flatMap(each -> each.variant().spec().withTimingShifts(shifts).stream())
                .toList());
    List<RunResult> baseline = results.stream().limit(shifts).map(Supplier::get).toList();
    Iterator<Supplier<RunResult>> next = results.iterator();
    List<Comparison.Outcome> shifted = new ArrayList<>();
    for (Comparison.Outcome outcome : outcomes) {
      shifted.add(
          outcome instanceof Comparison.Finished variant
              ? withShifts(variant, baseline, next, targets)
              : outcome);
    }
    return shifted;
  }

  private static Comparison.Finished withShifts(
      Comparison.Finished variant,
      List<RunResult> baseline,
      Iterator<Supplier<RunResult>> results,
      List<Target> targets) {
    List<RunDifference> differences = new ArrayList<>();
    List<TargetResult> verdicts = new ArrayList<>();
    List<Double> costs = new ArrayList<>();
    for (RunResult before : baseline) {
      RunResult after = results.next().get();
      var difference =
          RunDifference.between(before.summary(), after.summary(), PairedApps.of(before, after));
      differences.add(difference);
      costs.add(GroupFigures.cost(after.summary().cluster()));
      verdicts.addAll(TargetResult.of(targets, after.summary(), difference.cluster().lost()));
    }
    return new Comparison.Finished(
        variant.variant(),
        variant.folder(),
        variant.run(),
        variant.difference().withShifts(differences),
        variant.masters(),
        variant.verdicts(),
        verdicts,
        costs);
  }
}
