package headroom.engine.waits;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When one application waited, and for which cause. It only points into its groups' chains of
 * changes, so that a change of cause costs the same for any number of members.
 */
public final class WaitHistory {

  /** A time of waiting for one cause. */
  public record WaitSpan(Cause cause, long fromMs, long untilMs) {}

  /** A group's cause from a time on. Links that no history points to are garbage. */
  static final class CauseChange {
    final @Nullable Cause cause;
    private final long atMs;
    private @Nullable CauseChange next;

    CauseChange(@Nullable Cause cause, long atMs) {
      this.cause = cause;
      this.atMs = atMs;
    }

    CauseChange then(Cause nextCause, long nowMs) {
      next = new CauseChange(nextCause, nowMs);
      return next;
    }
  }

  private record GroupStay(
      CauseChange onEntry, long fromMs, long untilMs, @Nullable GroupStay earlier) {}

  private @Nullable GroupStay latest;

  WaitHistory() {}

  void add(CauseChange onEntry, long fromMs, long untilMs) {
    if (untilMs > fromMs) {
      latest = new GroupStay(onEntry, fromMs, untilMs, latest);
    }
  }

  /** Returns the spans in order of time. Only the simulation's thread may call it. */
  public List<WaitSpan> spans() {
    Deque<GroupStay> stays = new ArrayDeque<>();
    for (GroupStay stay = latest; stay != null; stay = stay.earlier) {
      stays.push(stay);
    }
    List<WaitSpan> spans = new ArrayList<>();
    for (GroupStay stay : stays) {
      for (CauseChange change = stay.onEntry;
          change != null && change.atMs < stay.untilMs;
          change = change.next) {
        long fromMs = Math.max(stay.fromMs, change.atMs);
        long untilMs =
            change.next == null ? stay.untilMs : Math.min(stay.untilMs, change.next.atMs);
        if (change.cause != null && untilMs > fromMs) {
          append(spans, new WaitSpan(change.cause, fromMs, untilMs));
        }
      }
    }
    return spans;
  }

  private static void append(List<WaitSpan> spans, WaitSpan span) {
    int last = spans.size() - 1;
    if (last >= 0
        && spans.get(last).cause == span.cause
        && spans.get(last).untilMs == span.fromMs) {
      spans.set(last, new WaitSpan(span.cause, spans.get(last).fromMs, span.untilMs));
    } else {
      spans.add(span);
    }
  }
}
