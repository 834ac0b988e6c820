package headroom.planner.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** Takes back the parts of a change that add nothing, and makes the rest rounder and milder. */
final class SimplerChanges {
  /** All that is taken back may cost this share of what the search gained. */
  private static final double MOST_GIVEN_UP = 0.15;

  /** A setting must gain this much to stay. */
  private static final double WORTH_OF_A_SETTING = 0.02;

  private final SearchSpace space;
  private final Descent descent;

  SimplerChanges(SearchSpace space, Descent descent) {
    this.space = space;
    this.descent = descent;
  }

  /** Returns a change that is about as good. Targets that were met stay met. */
  ScoredChange of(ScoredChange found, Score asItIs) {
    double slack =
        Math.max(Score.NOISE, MOST_GIVEN_UP * Math.min(1, asItIs.cost() - found.score().cost()));
    Predicate<ScoredChange> goodEnough =
        next ->
            found.score().met() ? next.score().met() : !found.score().beats(next.score(), slack);
    BiPredicate<ScoredChange, ScoredChange> shorter =
        (next, last) -> {
          int dropped = last.values().size() - next.values().size();
          return dropped > 0
              && goodEnough.test(next)
              && !last.score().beats(next.score(), dropped * WORTH_OF_A_SETTING);
        };
    Comparator<ScoredChange> shortestFirst =
        Comparator.comparingInt((ScoredChange change) -> change.values().size())
            .thenComparing(ScoredChange.BEST_FIRST);
    ScoredChange best = found;
    // Dropping one setting can make another needless.
    for (int before = Integer.MAX_VALUE; best.values().size() < before; ) {
      before = best.values().size();
      best = descent.from(best, removals(best), shorter, shortestFirst, any -> false);
    }
    Score unrefined = best.score();
    return descent.from(
        best,
        refinements(best),
        (next, last) ->
            next.values().size() <= last.values().size()
                && goodEnough.test(next)
                && !unrefined.beats(next.score(), Score.NOISE),
        shortestFirst,
        any -> false);
  }

  /** Whole kinds and whole queues go first, since one run may then drop many settings. */
  private List<Descent.Move> removals(ScoredChange change) {
    List<Tunable.Dimension> moved =
        space.dimensions().stream()
            .filter(dimension -> change.values().containsKey(dimension.key()))
            .toList();
    List<Descent.Move> moves = new ArrayList<>();
    for (Function<Tunable.Dimension, Object> part :
        List.<Function<Tunable.Dimension, Object>>of(
            Tunable.Dimension::kind, Tunable.Dimension::queue, Tunable.Dimension::key)) {
      moved.stream()
          .map(part)
          .distinct()
          .forEach(
              which ->
                  moves.add(
                      (values, last) ->
                          space
                              .tunables()
                              .forEach(
                                  tunable ->
                                      tunable.restore(
                                          values,
                                          dimension -> part.apply(dimension).equals(which)))));
    }
    Set<String> others = new TreeSet<>(change.values().keySet());
    moved.forEach(dimension -> others.remove(dimension.key()));
    others.forEach(key -> moves.add((values, last) -> values.remove(key)));
    return moves;
  }

  private List<Descent.Move> refinements(ScoredChange change) {
    return space.tunables().stream()
        .flatMap(tunable -> tunable.refinements(change.values()).stream())
        .<Descent.Move>map(edit -> (values, last) -> edit.accept(values))
        .toList();
  }
}
