package headroom.planner.migrate;

import headroom.planner.search.Objective;
import headroom.planner.search.Score;
import headroom.reports.stats.RunResult;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The objective of a migration: no queue's mean or p95 runtime is above that under Fair. */
record NoQueueWorse(RunResult fair) implements Objective {
  /** The cost is a soft maximum of the rises. Those this far below the worst hardly count. */
  private static final double SOFTNESS = 0.05;

  /** More than a search gives up for a simpler change, which must not cross the tolerance. */
  private static final double COST_OF_INTOLERABLE = 0.2;

  private static final double COST_OF_LOST_WORK = 20;

  @Override
  public Score score(RunResult run) {
    List<QueueChange> changes = QueueChange.of(fair, run);
    SortedMap<String, Double> missByQueue = new TreeMap<>();
    double sum = 0;
    int lost = 0;
    for (QueueChange queue : changes) {
      double miss = queue.lost() > 0 ? 1 : StrictMath.log1p(queue.rise());
      missByQueue.put(queue.queue(), miss);
      sum += StrictMath.exp(miss / SOFTNESS);
      lost += queue.lost();
    }
    double cost =
        (changes.isEmpty() ? 0 : SOFTNESS * StrictMath.log(sum))
            + (changes.stream().allMatch(QueueChange::isTolerated) ? 0 : COST_OF_INTOLERABLE)
            + COST_OF_LOST_WORK * StrictMath.log1p(lost);
    return new Score(changes.stream().allMatch(queue -> queue.rise() <= 0), cost, missByQueue);
  }
}
