package headroom.planner.search;

import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs and scores changes, each at most once and no more of them than are allowed. */
final class SearchRuns {
  private static final Logger LOG = LoggerFactory.getLogger(SearchRuns.class);

  private final SearchSpace space;
  private final Objective objective;
  private final Sweep sweep;

  /** Empty for a change that is not valid. */
  private final Map<Map<String, String>, Optional<ScoredChange>> known = new HashMap<>();

  private int made;
  private int allowed;

  SearchRuns(SearchSpace space, Objective objective, Sweep sweep, ScoredChange asItIs) {
    this.space = space;
    this.objective = objective;
    this.sweep = sweep;
    known.put(asItIs.values(), Optional.of(asItIs));
  }

  /** Sets how many runs may have been made in all. */
  void allow(int runs) {
    allowed = runs;
  }

  int made() {
    return made;
  }

  int left() {
    return Math.max(0, allowed - made);
  }

  /** Returns whether a change would cost a run. */
  boolean isNew(SortedMap<String, String> change) {
    if (!known.containsKey(change) && !space.isValid(change)) {
      known.put(change, Optional.empty());
    }
    return !known.containsKey(change);
  }

  Optional<ScoredChange> find(Map<String, String> change) {
    return known.getOrDefault(change, Optional.empty());
  }

  /** Returns all that have a score. */
  List<ScoredChange> bestFirst() {
    return known.values().stream()
        .flatMap(Optional::stream)
        .sorted(ScoredChange.BEST_FIRST.thenComparing(change -> change.values().toString()))
        .toList();
  }

  /** Runs the new ones side by side, and returns all that have a score, in the same order. */
  List<ScoredChange> score(List<SortedMap<String, String>> changes) {
    List<SortedMap<String, String>> fresh =
        changes.stream().distinct().filter(this::isNew).limit(left()).toList();
    made += fresh.size();
    sweep.run(
        fresh.stream().map(change -> new Trial(space.with(change), null)).toList(),
        (position, outcome) ->
            known.put(
                fresh.get(position),
                outcome
                    .unlessRefused()
                    .map(run -> ScoredChange.of(fresh.get(position), run, objective))));
    fresh.forEach(
        change ->
            find(change)
                .ifPresent(run -> LOG.debug("cost {} with {}", run.score().cost(), change)));
    return changes.stream().flatMap(change -> find(change).stream()).toList();
  }
}
