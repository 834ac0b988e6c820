package headroom.engine.events;

import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Events by time, then by {@link Event#order}. A timing wheel holds the near future, so that adding
 * and taking cost the same however many events wait; a heap holds the rest.
 */
public final class EventQueue<T extends Event> {
  private static final Comparator<Event> LAST_FIRST = (a, b) -> Long.compare(b.order(), a.order());

  private final @Nullable Event[] slots;
  private final CyclicBits filled;
  private final PriorityQueue<Event> distant =
      new PriorityQueue<>(Comparator.comparingLong(event -> event.dueMs));

  /** The events of the millisecond that is being taken, last first. */
  private final ArrayList<Event> opened = new ArrayList<>();

  private long openedMs;

  /** The earliest time in the wheel or the heap. */
  private long nextMs = Scenario.NEVER;

  /** Makes a queue whose wheel spans at least {@code horizonMs}. */
  public EventQueue(int horizonMs) {
    slots = new Event[Integer.highestOneBit(Math.max(1, horizonMs)) << 1];
    filled = new CyclicBits(slots.length);
  }

  /** Adds an event, no earlier than the last one taken. */
  public void add(T event, long dueMs) {
    event.dueMs = dueMs;
    if (dueMs == openedMs && !opened.isEmpty()) {
      opened.add(event);
      opened.sort(LAST_FIRST);
      return;
    }
    if (dueMs - openedMs < slots.length) {
      int slot = slotOf(dueMs);
      event.next = slots[slot];
      slots[slot] = event;
      filled.set(slot);
    } else {
      distant.add(event);
    }
    nextMs = Math.min(nextMs, dueMs);
  }

  /** Returns the time of the earliest event, or {@link Scenario#NEVER}. */
  public long nextMs() {
    return opened.isEmpty() ? nextMs : openedMs;
  }

  /** Takes the next event of {@code nowMs}, if any. Time must not skip an event. */
  @SuppressWarnings("unchecked") // Only add puts events in.
  public @Nullable T poll(long nowMs) {
    if (opened.isEmpty()) {
      openedMs = nowMs;
      if (nextMs != nowMs) {
        return null;
      }
      open();
    }
    return (T) opened.remove(opened.size() - 1);
  }

  private void open() {
    int slot = slotOf(openedMs);
    for (Event event = slots[slot]; event != null; ) {
      opened.add(event);
      Event following = event.next;
      event.next = null;
      event = following;
    }
    slots[slot] = null;
    filled.clear(slot);
    while (!distant.isEmpty() && distant.element().dueMs == openedMs) {
      opened.add(distant.remove());
    }
    if (opened.size() > 1) {
      opened.sort(LAST_FIRST);
    }
    int aheadMs = filled.distanceToNext(slot);
    nextMs = aheadMs < 0 ? Scenario.NEVER : openedMs + aheadMs;
    if (!distant.isEmpty()) {
      nextMs = Math.min(nextMs, distant.element().dueMs);
    }
  }

  private int slotOf(long timeMs) {
    return (int) timeMs & (slots.length - 1);
  }
}
