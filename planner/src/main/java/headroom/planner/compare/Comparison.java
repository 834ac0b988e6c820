package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.planner.output.Folders;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.run.OverrideCheck;
import headroom.planner.run.ShiftCount;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.sweep.Sweep;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.page.Page;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.Spread;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The variants of a comparison and what became of each, in the order given.
 *
 * @param assumedCpu what the answer is at another CPU use, if it rests on an assumed one
 * @param resumed how many runs an earlier command had already made
 * @param saved false if a variant failed, so that an earlier comparison was left in place
 */
public record Comparison(
    List<Outcome> outcomes,
    Optional<AssumedCpu> assumedCpu,
    int resumed,
    boolean saved,
    List<Warning> warnings) {
  /** The table with a row for each variant. */
  public static final String TABLE = "comparison.csv";

  /** What became of one variant. */
  public sealed interface Outcome {
    Variant variant();

    default String label() {
      return variant().label();
    }

    default Map<String, String> keys() {
      return variant().keys();
    }
  }

  /**
   * A variant that ran.
   *
   * @param folder its place within the output folder
   * @param difference against the baseline
   * @param shiftedVerdicts on every target under every shift of timing
   * @param shiftedCosts the bill under each shift
   */
  public record Finished(
      Variant variant,
      String folder,
      RunFolder run,
      RunDifference difference,
      Optional<MastersShare> masters,
      List<TargetResult> verdicts,
      List<TargetResult> shiftedVerdicts,
      List<Double> shiftedCosts)
      implements Outcome {
    public Summary summary() {
      return run.summary();
    }

    /** Returns under how many shifts of timing the verdict on a target is the opposite. */
    public long shiftsAgainst(TargetResult verdict) {
      return shiftedVerdicts.stream().filter(verdict::contradicts).count();
    }

    /** Returns what to add to the verdict on a target if a close race decided it, or nothing. */
    public String doubt(TargetResult verdict) {
      return shiftsAgainst(verdict) == 0
          ? ""
          : "; %s under %s of %s"
              .formatted(
                  verdict.isMet() ? "missed" : "met",
                  shiftsAgainst(verdict),
                  Spread.shifts(difference.cluster().shifts().size()));
    }

    Winner.Entrant entrant() {
      return new Winner.Entrant(
          variant, difference.cluster(), !BeyondHistory.warnings(summary()).isEmpty(), 0);
    }

    PricedVariant.SeedRun seedRun() {
      return new PricedVariant.SeedRun(
          variant,
          summary(),
          verdicts,
          shiftedCosts,
          verdicts.stream().anyMatch(verdict -> verdict.isMet() && shiftsAgainst(verdict) > 0));
    }

    /** Says what it changes against the baseline. */
    public List<String> sentences() {
      return Stream.concat(
              difference.sentences(variant.label()).stream(),
              masters.map(MastersShare::sentence).stream())
          .toList();
    }
  }

  /** A variant that could not run. */
  public record Failed(Variant variant, RuntimeException failure) implements Outcome {
    /** Returns what went wrong, on one line. */
    public String reason() {
      return failure instanceof InputException mistake
          ? mistake.location() + ": " + mistake.problem() + " (fix: " + mistake.remedy() + ")"
          : "a bug in Headroom: " + failure;
    }
  }

  /** Runs the variants that {@code out} does not hold yet, and writes the comparison there. */
  public static Comparison run(
      List<Variant> variants,
      List<Target> targets,
      ShiftCount shifts,
      Path out,
      boolean drawsReport,
      Sweep sweep) {
    OverrideCheck.refuseUnread(variants.stream().map(Variant::spec).toList());
    List<String> files = new ArrayList<>(List.of(TABLE));
    if (variants.get(0).keys().containsKey(ConfidenceInterval.SEED)) {
      files.add(ConfidenceInterval.TABLE);
    }
    if (drawsReport) {
      files.add(Page.FILE);
    }
    try (Staging staging = Staging.of(out, ResultKind.COMPARE, files)) {
      var store = new RunStore(staging);
      var fingerprints = new Fingerprints();
      var runs = new VariantRuns(store, sweep, staging, fingerprints);
      var reruns = new Reruns(store, sweep, staging, fingerprints);
      var comparison =
          new Comparison(
              ShiftedVariants.addTo(runs.run(variants, targets), targets, shifts, reruns),
              Optional.empty(),
              runs.resumed(),
              false,
              List.of());
      if (comparison.finished().isEmpty()) {
        throw comparison.failed().get(0).failure;
      }
      comparison =
          new Comparison(
              comparison.outcomes,
              AssumedCpu.of(comparison, targets, reruns),
              comparison.resumed,
              false,
              List.of());
      Warnings warnings = new Warnings();
      comparison.finished().forEach(variant -> variant.summary().warnings().forEach(warnings::add));
      ConfidenceInterval.warnOfIdleSeeds(comparison, warnings);
      boolean saved = comparison.failed().isEmpty() || !store.holdsComparison();
      if (saved) {
        ComparisonFiles.writeTables(comparison, staging.folder());
        if (drawsReport) {
          ComparisonFiles.writeReport(comparison, staging.folder(), warnings);
        }
        store.commit(comparison.finished().stream().map(variant -> variant.run.path()).toList());
      }
      return new Comparison(
          comparison.outcomes, comparison.assumedCpu, comparison.resumed, saved, warnings.list());
    } catch (IOException e) {
      throw Folders.cannotWrite(out, e);
    }
  }

  public List<Finished> finished() {
    return only(outcomes, Finished.class);
  }

  public List<Failed> failed() {
    return only(outcomes, Failed.class);
  }

  /** Returns the first variant that ran, against which the others are measured. */
  public Finished baseline() {
    return finished().get(0);
  }

  /** Returns whether the history holds all that the differences hang on. */
  public boolean canTell() {
    return finished().stream().allMatch(variant -> variant.difference().cannotTell().isEmpty());
  }

  /** Returns under how many shifts of timing each variant was repeated. */
  public int shifts() {
    return baseline().difference().cluster().shifts().size();
  }

  public boolean hasPrices() {
    return finished().stream()
        .anyMatch(variant -> GroupFigures.cost(variant.summary().cluster()) > 0);
  }

  public boolean hasDeadlines() {
    return finished().stream()
        .anyMatch(variant -> GroupFigures.deadlines(variant.summary().cluster()) > 0);
  }

  /**
   * Returns cost set against the targets, if several variants have prices and the history can tell.
   */
  public Optional<CostChoice> costs() {
    return canTell()
        ? CostChoice.among(finished().stream().map(Finished::seedRun).toList())
        : Optional.empty();
  }

  /** Returns who wins, unless the history cannot tell, or the seed decides the runtimes. */
  public Optional<Verdict> winner() {
    Optional<Verdict> byCost = costs().filter(CostChoice::costsDiffer).map(Verdict.class::cast);
    return byCost.isEmpty() && canTell() && ConfidenceInterval.of(this).isEmpty()
        ? Winner.among(finished().stream().map(Finished::entrant).toList()).map(Verdict.class::cast)
        : byCost;
  }

  /** Returns the answer in a few sentences. */
  public List<String> verdict() {
    List<String> sentences = new ArrayList<>();
    winner().map(Verdict::sentences).ifPresent(sentences::addAll);
    assumedCpu.map(AssumedCpu::sentences).ifPresent(sentences::addAll);
    Upgrade.sentence(outcomes.stream().map(Outcome::variant).toList()).ifPresent(sentences::add);
    return sentences;
  }

  /** Returns a sentence for each way in which variants leave what the history can tell. */
  public List<String> beyondHistory() {
    Map<String, Summary> runs = new LinkedHashMap<>();
    finished().forEach(variant -> runs.put(variant.label(), variant.summary()));
    return BeyondHistory.sentences(runs);
  }

  static <T extends Outcome> List<T> only(List<Outcome> outcomes, Class<T> kind) {
    return outcomes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
