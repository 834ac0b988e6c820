package headroom.planner.advise;

import java.util.ArrayList;
import java.util.Comparator;
import headroom.reports.stats.GroupStatistics;
import java.util.List;
import java.util.Map;
import headroom.models.capacity.placement.QueuePaths;
import headroom.reports.stats.Summary;
import headroom.reports.format.Words;
/** Who gets worse by a change, and how much more work it throws away. */
public record SideEffects(List<Loss> losses, long morePreempted, double morePreemptedMbS) {
  private static final double NOTABLE = 0.01;
  private static final int NAMED = 4;

  /** A queue or user whose mean runtime grows. */
  public record Loss(String kind, String name, double beforeMs, double afterMs) {}

  public static SideEffects between(Summary before, Summary after) {
    List<Loss> losses = new ArrayList<>();
    addLosses(losses, "queue", QueuePaths.leaves(before), after.queues());
    addLosses(losses, "user", before.users(), after.users());
    losses.sort(Comparator.comparingDouble(loss -> loss.beforeMs / loss.afterMs));
    return new SideEffects(losses, Math.round(rise("preempted_containers", before, after)), rise("preempted_mb_s", before, after));
  }

  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    List<String> losers = losses.stream().map(loss -> loss.kind + " " + loss.name + " (" + Words.duration(loss.beforeMs) + " to " + Words.duration(loss.afterMs) + ")").toList();
    sentences.add(losers.isEmpty() ? "No queue or user gets worse." : "The mean runtime gets worse for " + Words.listing(losers, NAMED) + ".");
    if (morePreempted > 0) {
      sentences.add("Preemption kills " + Words.count(morePreempted, "more container") + ", and " + Words.work(Math.max(0, morePreemptedMbS)) + " more work with them.");
    }
    return sentences;
  }

  private static double rise(String figure, Summary before, Summary after) {
    return after.cluster().value(figure) - before.cluster().value(figure);
  }

  private static void addLosses(List<Loss> losses, String kind, Map<String, GroupStatistics> before, Map<String, GroupStatistics> after) {
    before.forEach((name, was) -> {
      GroupStatistics is = after.getOrDefault(name, was);
      String figure = is.value("finished") == was.value("finished") ? "finite_mean_runtime" : "mean_runtime";
      if (is.value(figure) > was.value(figure) * (1 + NOTABLE)) {
        losses.add(new Loss(kind, name, was.value(figure), is.value(figure)));
      }
    });
  }
}
