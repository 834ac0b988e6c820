package headroom.planner.search;

import headroom.reports.stats.QueuePaths;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;

/**
 * How good a run is.
 *
 * @param met whether it is good enough; such a run beats any that is not
 * @param cost lower is better, and 0.01 is about 1% of a statistic
 * @param missByQueue for leaf queues that matter, the logarithm of how far each is from where it
 *     should be: above 0 if it needs more, and below 0 if it can give some up
 */
public record Score(boolean met, double cost, SortedMap<String, Double> missByQueue) {
  /** A smaller difference of cost is noise from the order of heartbeats. */
  public static final double NOISE = 0.01;

  public static final Comparator<Score> BEST_FIRST =
      Comparator.comparing((Score score) -> !score.met).thenComparingDouble(Score::cost);

  /** That of a queue which no target is about. */
  private static final double INDIFFERENT = -0.7;

  /** Returns whether it is better than another by more than that much cost. */
  public boolean beats(Score other, double margin) {
    return met == other.met ? cost < other.cost - margin : met;
  }

  /** Returns the largest miss at or below a queue. The empty path stands for the cluster. */
  double miss(String queue) {
    return missByQueue.entrySet().stream()
        .filter(leaf -> queue.isEmpty() || QueuePaths.isWithin(leaf.getKey(), queue))
        .mapToDouble(Map.Entry::getValue)
        .max()
        .orElse(INDIFFERENT);
  }
}
