package headroom.planner.compare;

import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.RuntimeChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What becomes of a comparison's answer if tasks without a CPU figure use less than was assumed.
 *
 * @param use the share of their time for which they are taken to compute
 * @param atHalf each variant that ran, at half of its use
 * @param breakEven of the leading variant and its other calculator, if it has one
 */
public record AssumedCpu(
    double use,
    List<AtHalf> atHalf,
    Optional<Verdict> winnerAtHalf,
    Optional<BreakEven> breakEven) {
  /**
   * A variant at half the use.
   *
   * @param mean its mean runtime against the baseline's, which is at half the use too
   * @param turned the verdicts on those targets that are now the opposite
   */
  public record AtHalf(Variant variant, RuntimeChange mean, List<TargetResult> turned) {
    private Object toJson() {
      return Json.object(
          "keys", variant.keys(),
          "mean_runtime_ms", mean.afterMs(),
          "runtime_change", mean.relative(),
          "targets_turned", TargetResult.toJson(turned));
    }
  }

  /** Makes the runs, if assumed use slowed a variant or may decide between calculators. */
  static Optional<AssumedCpu> of(Comparison comparison, List<Target> targets, Reruns reruns) {
    if (!comparison.canTell()) {
      return Optional.empty();
    }
    List<Comparison.Finished> variants = comparison.finished();
    Optional<BreakEven> breakEven = BreakEven.find(variants, reruns);
    if (breakEven.isEmpty()
        && variants.stream().noneMatch(variant -> variant.summary().restsOnAssumedCpu())) {
      return Optional.empty();
    }
    List<Supplier<RunResult>> results = reruns.atCpuUse(variants, 0.5);
    RunResult baseline = results.get(0).get();
    List<AtHalf> atHalf = new ArrayList<>();
    List<Winner.Entrant> entrants = new ArrayList<>();
    List<PricedVariant.SeedRun> runs = new ArrayList<>();
    for (int i = 0; i < variants.size(); i++) {
      Comparison.Finished variant = variants.get(i);
      RunResult result = results.get(i).get();
      GroupDifference cluster = GroupDifference.ofAll(baseline, result);
      List<TargetResult> verdicts = TargetResult.of(targets, result.summary(), cluster.lost());
      runs.add(
          new PricedVariant.SeedRun(
              variant.variant(), result.summary(), verdicts, List.of(), false));
      List<TargetResult> turned =
          verdicts.stream()
              .filter(half -> variant.verdicts().stream().anyMatch(half::contradicts))
              .toList();
      atHalf.add(new AtHalf(variant.variant(), cluster.mean(), turned));
      entrants.add(variant.entrant().with(cluster));
    }
    double use =
        variants.stream()
            .mapToDouble(variant -> CpuLoad.assumedUse(variant.summary()))
            .max()
            .orElseThrow();
    return Optional.of(
        new AssumedCpu(
            use,
            atHalf,
            comparison
                .winner()
                .flatMap(
                    full ->
                        full instanceof CostChoice
                            ? CostChoice.among(runs)
                            : Winner.among(entrants)),
            breakEven));
  }

  public AtHalf atHalf(Variant variant) {
    return atHalf.stream()
        .filter(half -> half.variant.keys().equals(variant.keys()))
        .findFirst()
        .orElseThrow();
  }

  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "This rests on assumed CPU use: stages without a 'cpu' figure are taken to compute for "
            + Words.percent(use)
            + " of their time. Give them figures, or import Spark's or MapReduce's own logs, to settle it.");
    RuntimeChange baseline = atHalf.get(0).mean;
    sentences.add(
        "At half that use: "
            + winnerAtHalf
                .map(Verdict::sentence)
                .orElse(
                    "the mean runtime of %s is %s."
                        .formatted(
                            atHalf.get(0).variant.label(), Words.duration(baseline.afterMs()))));
    for (AtHalf half : atHalf) {
      half.turned.forEach(
          verdict ->
              sentences.add(
                  "At half that use, with " + half.variant.label() + ": " + verdict.sentence()));
    }
    breakEven.ifPresent(found -> sentences.addAll(found.sentences()));
    return sentences;
  }

  public Object toJson() {
    return Json.object(
        "use", use,
        "at_half",
            Json.object(
                "verdict", winnerAtHalf.map(Verdict::toJson).orElse(null),
                "variants", atHalf.stream().map(AtHalf::toJson).toList()),
        "winner_changes", breakEven.map(BreakEven::toJson).orElse(null));
  }
}
