package headroom.models.fifo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applications with an unmet request, in one line for each size of their first request, so that
 * those that do not fit a node are passed over without being looked at.
 */
final class WaitingLine {
  private static final Comparator<FifoApp> BY_SUBMISSION =
      Comparator.comparingInt(app -> app.app().number());

  private record Line(long sizeMb, TreeSet<FifoApp> apps) {}

  /** Smallest size first. None is empty. */
  private final List<Line> lines = new ArrayList<>();

  /** Returns the smallest size that anyone waits for, or {@link Long#MAX_VALUE}. */
  long smallestMb() {
    return lines.isEmpty() ? Long.MAX_VALUE : lines.get(0).sizeMb;
  }

  /** Returns the earliest application whose first request fits. */
  @Nullable FifoApp firstThatFits(long freeMb) {
    FifoApp first = null;
    for (int i = 0; i < lines.size() && lines.get(i).sizeMb <= freeMb; i++) {
      FifoApp head = lines.get(i).apps.first();
      if (first == null || BY_SUBMISSION.compare(head, first) < 0) {
        first = head;
      }
    }
    return first;
  }

  void add(FifoApp app, long sizeMb) {
    int place = placeOf(sizeMb);
    if (place == lines.size() || lines.get(place).sizeMb != sizeMb) {
      lines.add(place, new Line(sizeMb, new TreeSet<>(BY_SUBMISSION)));
    }
    lines.get(place).apps.add(app);
  }

  void remove(FifoApp app, long sizeMb) {
    int place = placeOf(sizeMb);
    lines.get(place).apps.remove(app);
    if (lines.get(place).apps.isEmpty()) {
      lines.remove(place);
    }
  }

  private int placeOf(long sizeMb) {
    int place = 0;
    while (place < lines.size() && lines.get(place).sizeMb < sizeMb) {
      place++;
    }
    return place;
  }
}
