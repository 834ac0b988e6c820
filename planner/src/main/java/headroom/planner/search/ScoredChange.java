package headroom.planner.search;

import headroom.engine.waits.BoundLimit;
import headroom.reports.explain.Bottleneck;
import headroom.reports.stats.RunResult;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * A change that was run.
 *
 * @param remedies what its causes of waiting suggest next, for the queues that need more
 */
record ScoredChange(
    SortedMap<String, String> values, Score score, List<Map<String, String>> remedies) {
  /** Of two that are as good, the shorter comes first. */
  static final Comparator<ScoredChange> BEST_FIRST =
      Comparator.comparing(ScoredChange::score, Score.BEST_FIRST)
          .thenComparingInt(change -> change.values.size());

  private static final int CAUSES = 3;

  static ScoredChange of(SortedMap<String, String> values, RunResult run, Objective objective) {
    Score score = objective.score(run);
    List<BoundLimit> limits =
        run.limits().stream().filter(limit -> score.miss(limit.queue()) > 0).toList();
    List<Map<String, String>> remedies =
        Bottleneck.rank(limits, run.summary()).stream()
            .map(
                bottleneck ->
                    bottleneck.evidence().limit().remedies().stream()
                        .filter(remedy -> ChangeScope.of(remedy) == ChangeScope.SCHEDULER)
                        .toList())
            .filter(mildestFirst -> !mildestFirst.isEmpty())
            .limit(CAUSES)
            .map(mildestFirst -> mildestFirst.get(mildestFirst.size() - 1))
            .toList();
    return new ScoredChange(values, score, remedies);
  }
}
