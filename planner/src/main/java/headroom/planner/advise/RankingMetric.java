package headroom.planner.advise;

import headroom.engine.results.RunEnd;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.search.Objective;
import headroom.planner.search.Objectives;
import headroom.planner.search.Score;
import headroom.reports.format.Words;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What changes are ranked by: the mean runtime, or how near they come to the targets.
 *
 * @param target that whose statistic is shown: the one that is missed by most
 * @param targets all that the user gave
 * @param missesOneOfSeveral whether a gain in one target may cost another, so that the score counts
 */
public record RankingMetric(Target target, List<Target> targets, boolean missesOneOfSeveral) {
  /** Settings that gain less than this leave the problem to the hardware. */
  private static final double WORTHWHILE_GAIN = 0.05;

  /** A difference below this share is noise from the order of heartbeats. */
  private static final double LEAST_GAIN = 0.01;

  private static final double LEAST_SIDE_GAIN = 0.04;
  private static final String FAIRNESS = "mean_jain_queues";

  /** Finishing more applications counts before speed. */
  private static final Comparator<TriedChange> BY_GAIN =
      Comparator.comparingLong(TriedChange::moreFinished)
          .thenComparingDouble(TriedChange::gain)
          .reversed()
          .thenComparingDouble(item -> item.score().cost());

  static RankingMetric of(List<Target> targets, Summary baseline) {
    return new RankingMetric(
        TargetResult.of(targets, baseline, 0).stream()
            .max(
                Comparator.comparingDouble(
                    result -> result.value() / Math.max(1, result.target().bound())))
            .map(TargetResult::target)
            .orElse(new Target("mean_runtime", "", "mean_runtime", 0)),
        targets,
        targets.size() > 1 && !TargetResult.allMet(TargetResult.of(targets, baseline, 0)));
  }

  Objective objective(RunResult baseline) {
    return targets.isEmpty()
        ? Objectives.leastMeanRuntime(baseline)
        : Objectives.meeting(targets, baseline);
  }

  /** Of changes that meet several targets that were missed, the shortest is best. */
  Comparator<TriedChange> bestFirst() {
    Comparator<TriedChange> metFirst = Comparator.comparing(item -> !item.score().met());
    return missesOneOfSeveral
        ? metFirst
            .thenComparingInt(item -> item.score().met() ? item.change().values().size() : 0)
            .thenComparingDouble(item -> item.score().cost())
            .thenComparing(BY_GAIN)
        : metFirst.thenComparing(BY_GAIN);
  }

  boolean helpsMuch(TriedChange item, TriedChange asItIs) {
    return item.moreFinished() > 0
        || (item.score().met() && !asItIs.score().met())
        || (missesOneOfSeveral
            ? item.score().beats(asItIs.score(), WORTHWHILE_GAIN)
            : item.gain() >= WORTHWHILE_GAIN);
  }

  /** Returns "mean runtime" or "p95 wait of root.etl". */
  public String name() {
    return target.name();
  }

  /** Sets the run of a change against that of the scenario as it is. */
  TriedChange measure(ProposedChange change, RunResult baseline, RunResult result) {
    PairedApps all = PairedApps.of(baseline, result);
    Predicate<String> queues = target.queues(baseline.summary());
    PairedApps own =
        all.filter(app -> queues.test(QueuePaths.asIn(baseline.summary(), app.queue())));
    return new TriedChange(
        change,
        result.summary(),
        target.bottlenecks(result),
        own.before(target.statistic()),
        own.after(target.statistic()),
        own.recovered() - own.lost().size(),
        all.lost().stream()
            .anyMatch(app -> app.isRefused() || result.summary().ending() == RunEnd.Ending.STALLED),
        RunDifference.between(baseline.summary(), result.summary(), all).losers(),
        objective(baseline).score(result));
  }

  boolean isClearlyBetter(TriedChange candidate, TriedChange than) {
    if (candidate.moreFinished() != than.moreFinished()) {
      return candidate.moreFinished() > than.moreFinished();
    }
    if (candidate.score().met() != than.score().met()) {
      return candidate.score().met();
    }
    // Where nothing finished as it is, no gain can be worked out.
    boolean byScore = missesOneOfSeveral || Double.isInfinite(candidate.before());
    if (byScore && Math.abs(candidate.score().cost() - than.score().cost()) >= Score.NOISE) {
      return candidate.score().cost() < than.score().cost();
    }
    double gain = TriedChange.fall(1 - than.gain(), 1 - candidate.gain());
    return isNoise(gain) ? sideGain(than.summary(), candidate.summary()).isPresent() : gain > 0;
  }

  static boolean isNoise(double gain) {
    return Math.abs(gain) < LEAST_GAIN;
  }

  /**
   * Says what else gets markedly better. A change may leave runtimes as they are, since tasks come
   * in waves or the run is cut off, and yet let more work start or share the cluster more evenly.
   */
  Optional<String> sideGain(Summary before, Summary after) {
    double lessWaiting = TriedChange.fall(waitingWork(before), waitingWork(after));
    if (lessWaiting >= LEAST_SIDE_GAIN) {
      return Optional.of(
          "Tasks start sooner: " + Words.percent(lessWaiting) + " less work is kept waiting.");
    }
    double fairnessBefore = before.cluster().value(FAIRNESS);
    double fairnessAfter = after.cluster().value(FAIRNESS);
    return fairnessAfter - fairnessBefore < LEAST_SIDE_GAIN
        ? Optional.empty()
        : Optional.of(
            "Queues share more evenly: Jain's index goes from %s to %s."
                .formatted(Words.number(fairnessBefore), Words.number(fairnessAfter)));
  }

  private double waitingWork(Summary summary) {
    return target.group(summary).value("pending_mb_s");
  }
}
