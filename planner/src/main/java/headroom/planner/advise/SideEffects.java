package headroom.planner.advise;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.Change;
import headroom.reports.stats.Shift;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Who gets worse by a change, and how much more work it throws away. */
public record SideEffects(Summary before, Summary after) {
  private static final int NAMED = 4;

  /** Returns the queues and users whose runtime grows, for {@link Json} to write. */
  public Object toJson() {
    Shift shift = Shift.between(before, after);
    return new Shift(
            shift.cluster(),
            losers(shift.queues()).toList(),
            losers(shift.users()).toList(),
            List.of())
        .toJson();
  }

  List<String> sentences() {
    Shift shift = Shift.between(before, after);
    List<String> losers =
        Stream.concat(
                losers(shift.queues()).map(queue -> "queue " + queue.inWords()),
                losers(shift.users()).map(user -> "user " + user.inWords()))
            .toList();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        losers.isEmpty()
            ? "No queue or user gets worse."
            : "The runtime gets worse for " + Words.listing(losers, NAMED) + ".");
    long morePreempted = Math.round(rise("preempted_containers"));
    if (morePreempted > 0) {
      sentences.add(
          "Preemption kills "
              + Words.count(morePreempted, "more container")
              + ", and "
              + Words.work(Math.max(0, rise("preempted_mb_s")))
              + " more work with them.");
    }
    return sentences;
  }

  private double rise(String figure) {
    return after.cluster().value(figure) - before.cluster().value(figure);
  }

  private static Stream<Change> losers(List<Change> changes) {
    return changes.stream().filter(change -> change.verdict() == Change.Verdict.LOSES);
  }
}
