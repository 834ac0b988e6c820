package headroom.planner.search;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Applies moves, a batch at a time, each to the best change so far. A move that helps is tried
 * again at once, alone and together with the others that helped.
 */
final class Descent {
  /** An edit of a change's values, which may go by how its run went. */
  interface Move {
    void apply(Map<String, String> values, ScoredChange last);
  }

  private static final int BATCH = 4;

  private final SearchSpace space;
  private final SearchRuns runs;

  Descent(SearchSpace space, SearchRuns runs) {
    this.space = space;
    this.runs = runs;
  }

  /**
   * Returns the change that the moves lead to.
   *
   * @param helps whether its first change is to replace its second
   * @param order of the changes that help
   * @param done whether a change needs no more moves
   */
  ScoredChange from(
      ScoredChange start,
      List<Move> moves,
      BiPredicate<ScoredChange, ScoredChange> helps,
      Comparator<ScoredChange> order,
      Predicate<ScoredChange> done) {
    Deque<Move> waiting = new ArrayDeque<>(moves);
    Set<Map<String, String>> visited = new HashSet<>(Set.of(start.values()));
    ScoredChange best = start;
    while (!waiting.isEmpty() && runs.left() > 0 && !done.test(best)) {
      ScoredChange last = best;
      Map<SortedMap<String, String>, Move> batch = nextBatch(waiting, last);
      List<ScoredChange> helpful =
          runs.score(List.copyOf(batch.keySet())).stream()
              .filter(next -> !visited.contains(next.values()) && helps.test(next, last))
              .sorted(order)
              .toList();
      List<Move> again =
          helpful.stream().map(next -> Objects.requireNonNull(batch.get(next.values()))).toList();
      for (int i = again.size() - 1; i >= 0; i--) {
        waiting.addFirst(again.get(i));
      }
      if (again.size() > 2) {
        waiting.addFirst(
            (values, run) -> again.stream().skip(1).forEach(move -> move.apply(values, run)));
      }
      best = helpful.isEmpty() ? last : helpful.get(0);
      visited.add(best.values());
    }
    return best;
  }

  private Map<SortedMap<String, String>, Move> nextBatch(Deque<Move> waiting, ScoredChange last) {
    Map<SortedMap<String, String>, Move> batch = new LinkedHashMap<>();
    for (int fresh = 0; fresh < BATCH && !waiting.isEmpty(); ) {
      Move move = waiting.remove();
      SortedMap<String, String> next =
          space.edited(last.values(), values -> move.apply(values, last));
      if (batch.putIfAbsent(next, move) == null && runs.isNew(next)) {
        fresh++;
      }
    }
    return batch;
  }
}
