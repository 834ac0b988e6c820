package headroom.planner.advise;

import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.search.Score;
import headroom.reports.format.Json;
import headroom.reports.stats.RunResult;
import headroom.traces.generate.Growth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * How a change fares on resamplings of the workload, which no search has seen.
 *
 * @param before the mean of the ranking's statistic without the change
 * @param after the same with it
 * @param targetsMet how many targets the change meets in each resampling
 * @param helps whether it is better there than the scenario as it is, on average
 */
public record UnseenLoad(
    ProposedChange change, double before, double after, List<Long> targetsMet, boolean helps) {
  public static final int RESAMPLINGS = 3;

  /** A few applications are a case, and not a sample of a load. */
  public static final int FEWEST_APPLICATIONS = 20;

  /** Returns the runs of a spec under each resampling. */
  public static List<RunSpec> resamplings(RunSpec spec) {
    long own = spec.scenario().options().longValue(Growth.RESAMPLE, 0);
    return LongStream.rangeClosed(1, RESAMPLINGS)
        .mapToObj(
            seed ->
                spec.with(
                    Map.of(Growth.RESAMPLE, String.valueOf(own + seed)),
                    "the check on unseen load"))
        .toList();
  }

  static UnseenLoad of(
      ProposedChange change,
      List<Target> targets,
      RankingMetric metric,
      List<RunResult> asItIs,
      List<RunResult> changed) {
    double before = 0;
    double after = 0;
    double saving = 0;
    List<Long> targetsMet = new ArrayList<>();
    for (int i = 0; i < changed.size(); i++) {
      TriedChange tried = metric.measure(change, asItIs.get(i), changed.get(i));
      before += tried.before() / changed.size();
      after += tried.after() / changed.size();
      saving +=
          (metric.measure(ProposedChange.NONE, asItIs.get(i), asItIs.get(i)).score().cost()
                  - tried.score().cost())
              / changed.size();
      targetsMet.add(tried.verdicts(targets).stream().filter(TargetResult::isMet).count());
    }
    return new UnseenLoad(
        change,
        before,
        after,
        List.copyOf(targetsMet),
        saving > Score.NOISE / 2
            || (saving >= 0 && TriedChange.fall(before, after) > Score.NOISE / 2));
  }

  public Object toJson() {
    return Json.object(
        "resamplings", targetsMet.size(),
        "gain", TriedChange.fall(before, after),
        "before", before,
        "after", after,
        "targets_met", targetsMet,
        "helps", helps);
  }
}
