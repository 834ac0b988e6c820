package headroom.planner.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * The moves that an operator would try: more for the queues that miss, less for those with time to
 * spare. They move many settings at once, which a blind search would take too many runs to do.
 */
final class GuidedMoves {
  /** More than any list of values is long. */
  private static final int ALL_THE_WAY = 20;

  private static final int REMEDIES = 3;

  private final SearchSpace space;
  private final List<Descent.Move> moves = new ArrayList<>();

  private GuidedMoves(SearchSpace space) {
    this.space = space;
  }

  /** Returns those of many queues at once, the likeliest to help first. */
  static List<Descent.Move> broad(SearchSpace space) {
    var guided = new GuidedMoves(space);
    guided.addRebalancing(3);
    // One limit often hides another.
    guided.add(
        (dimension, score) -> dimension.kind().isLimit() && misses(dimension, score) ? 2 : 0);
    guided.addRemedies();
    for (SettingKind kind : SettingKind.values()) {
      guided.add(kind, (dimension, score) -> misses(dimension, score) ? 2 : 0);
      guided.add(kind, (dimension, score) -> dimension.queue().isEmpty() ? 2 : 0);
      if (kind.isLimit() || kind == SettingKind.ORDERING) {
        guided.add(kind, (dimension, score) -> dimension.queue().isEmpty() ? 0 : 2);
      }
    }
    guided.addRebalancing(1.5);
    guided.addRebalancing(6);
    for (SettingKind kind : SettingKind.values()) {
      guided.add(kind, (dimension, score) -> dimension.queue().isEmpty() ? -2 : 0);
      guided.add(kind, (dimension, score) -> spares(dimension, score) ? -2 : 0);
      guided.add(kind, (dimension, score) -> misses(dimension, score) ? -1 : 0);
    }
    for (SettingKind kind :
        List.of(SettingKind.ROUNDING, SettingKind.AM_SHARE, SettingKind.MAXIMUM)) {
      guided.add(
          kind,
          (dimension, score) ->
              misses(dimension, score) || kind == SettingKind.ROUNDING ? ALL_THE_WAY : 0);
    }
    return guided.moves;
  }

  /** Returns a move each way along each dimension, first those that help the queues that miss. */
  static List<Descent.Move> narrow(SearchSpace space, Score score) {
    var guided = new GuidedMoves(space);
    List<Tunable.Dimension> dimensions = new ArrayList<>(space.dimensions());
    dimensions.sort(Comparator.comparingDouble(dimension -> -score.miss(dimension.queue())));
    for (int direction : new int[] {1, -1}) {
      for (Tunable.Dimension moved : dimensions) {
        int step = score.miss(moved.queue()) > 0 ? direction : -direction;
        guided.add((dimension, any) -> dimension.equals(moved) ? step : 0);
      }
    }
    return guided.moves;
  }

  /** Returns a move each way for each of some settings. */
  static List<Descent.Move> within(SearchSpace space, Set<String> keys) {
    var guided = new GuidedMoves(space);
    guided.addRebalancing(3);
    for (int step : new int[] {1, -1}) {
      keys.forEach(key -> guided.add((dimension, any) -> dimension.key().equals(key) ? step : 0));
    }
    return guided.moves;
  }

  /** Moves each share in proportion to its queue's miss. */
  private void addRebalancing(double stepsPerMiss) {
    add(
        SettingKind.SHARE,
        (dimension, score) ->
            stepsPerMiss * Math.max(-0.7, Math.min(0.7, score.miss(dimension.queue()))));
  }

  private void addRemedies() {
    for (int i = 0; i < REMEDIES; i++) {
      int rank = i;
      moves.add(
          (values, last) ->
              last.remedies().stream().skip(rank).findFirst().ifPresent(values::putAll));
    }
  }

  private static boolean misses(Tunable.Dimension dimension, Score score) {
    return !dimension.queue().isEmpty() && score.miss(dimension.queue()) > 0;
  }

  private static boolean spares(Tunable.Dimension dimension, Score score) {
    return !dimension.queue().isEmpty() && score.miss(dimension.queue()) <= 0;
  }

  private void add(SettingKind kind, ToDoubleBiFunction<Tunable.Dimension, Score> steps) {
    add((dimension, score) -> dimension.kind() == kind ? steps.applyAsDouble(dimension, score) : 0);
  }

  private void add(ToDoubleBiFunction<Tunable.Dimension, Score> steps) {
    moves.add(
        (values, last) ->
            space.move(values, dimension -> steps.applyAsDouble(dimension, last.score())));
  }
}
