package headroom.planner.search;

import headroom.planner.run.RunSpec;
import headroom.planner.sweep.Sweep;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Searches a scheduler's settings for the fewest and roundest changes that serve an objective. */
public final class SettingsSearch {
  /** This share of the runs is kept for taking needless changes back. */
  private static final double FOR_SIMPLIFYING = 0.25;

  private static final int FOR_A_MARGIN = 16;

  private static final int MOST_RUNS = 400;
  private static final int FEWEST_RUNS = 120;
  private static final double CONTAINERS_IN_ALL = 2e7;

  /** For each this many runs that are allowed, one more round in a row may gain nothing. */
  private static final int RUNS_PER_IDLE_ROUND = 150;

  private final SearchSpace space;
  private final SearchRuns runs;
  private final Descent descent;
  private final ScoredChange asItIs;

  /** Prepares a search from the run of a scenario as it is. */
  public SettingsSearch(RunSpec spec, RunResult run, Objective objective, Sweep sweep) {
    this(spec, run, objective, sweep, key -> false);
  }

  /** Prepares a search that leaves some keys as they are. */
  public SettingsSearch(
      RunSpec spec, RunResult run, Objective objective, Sweep sweep, Predicate<String> fixed) {
    space = new SearchSpace(sweep.shared(spec), run.summary(), fixed);
    asItIs = ScoredChange.of(new TreeMap<>(), run, objective);
    runs = new SearchRuns(space, objective, sweep, asItIs);
    descent = new Descent(space, runs);
  }

  /** Returns how many runs to allow if the user does not say: fewer for a larger workload. */
  public static int defaultRuns(Summary run) {
    double affordable = CONTAINERS_IN_ALL / Math.max(1, run.cluster().value("containers"));
    return (int) Math.max(FEWEST_RUNS, Math.min(MOST_RUNS, affordable));
  }

  /** Makes at most that many runs, beginning with some changes that are likely to help. */
  public SearchResult search(List<? extends Map<String, String>> starts, int mostRuns) {
    runs.allow(mostRuns - (int) (FOR_SIMPLIFYING * mostRuns));
    List<ScoredChange> first = new ArrayList<>(List.of(asItIs));
    first.addAll(
        runs.score(starts.stream().map(start -> space.edited(start, values -> {})).toList()));
    ScoredChange best = improve(Collections.min(first, ScoredChange.BEST_FIRST));

    runs.allow(mostRuns);
    best =
        best.score().beats(asItIs.score(), Score.NOISE)
            ? new SimplerChanges(space, descent).of(best, asItIs.score())
            : asItIs;
    if (best.score().met() && !best.values().isEmpty()) {
      runs.allow(Math.min(mostRuns, runs.made() + FOR_A_MARGIN));
      best = widenMargin(best);
    }
    return new SearchResult(best.values(), best.score(), runs.made());
  }

  private ScoredChange improve(ScoredChange start) {
    int patience = 1 + runs.left() / RUNS_PER_IDLE_ROUND;
    ScoredChange best = start;
    for (int round = 0, idle = 0;
        idle < patience && runs.left() > 0 && !best.score().met();
        round++) {
      Score before = best.score();
      best = descend(best, GuidedMoves.broad(space));
      best = new EvolutionStrategy(space, runs, best, round).search(change -> change.score().met());
      best = descend(best, GuidedMoves.narrow(space, best.score()));
      idle = best.score().beats(before, Score.NOISE) ? 0 : idle + 1;
    }
    return best;
  }

  /**
   * The first values that meet the targets seldom meet them on another day. No setting is added.
   */
  private ScoredChange widenMargin(ScoredChange met) {
    return descent.from(
        met,
        GuidedMoves.within(space, met.values().keySet()),
        (next, last) ->
            next.values().size() <= last.values().size()
                && next.score().beats(last.score(), Score.NOISE / 2),
        ScoredChange.BEST_FIRST,
        change -> change.score().cost() == 0);
  }

  private ScoredChange descend(ScoredChange start, List<Descent.Move> moves) {
    return descent.from(
        start,
        moves,
        (next, last) -> next.score().beats(last.score(), Score.NOISE / 5),
        ScoredChange.BEST_FIRST,
        change -> change.score().met());
  }
}
