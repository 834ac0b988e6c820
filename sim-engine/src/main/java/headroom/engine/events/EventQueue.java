package headroom.engine.events;

import headroom.engine.spec.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Events by time, then by {@link Event#order}. Two timing wheels hold the near future, so that
 * adding and taking cost the same however many events wait; a heap holds the rest.
 *
 * <p>The outer wheel has an unsorted list for each period of about a second. When its time comes, a
 * period is spread over the inner wheel's milliseconds. That pass also fetches its events into the
 * processor's cache side by side, which is cheaper than one by one.
 */
public final class EventQueue<T extends Event> {
  private static final int PERIOD_SHIFT = 10;
  private static final int PERIOD_MS = 1 << PERIOD_SHIFT;
  private static final Comparator<Event> LAST_FIRST = (a, b) -> Long.compare(b.order(), a.order());

  private static final class Period {
    final ArrayList<Event> events = new ArrayList<>();
    long firstMs = Scenario.NEVER;
  }

  private final @Nullable Event[] slots = new Event[PERIOD_MS];
  private final CyclicBits filledSlots = new CyclicBits(PERIOD_MS);
  private final @Nullable Period[] periods;
  private final CyclicBits filledPeriods;
  private final Deque<Period> sparePeriods = new ArrayDeque<>();
  private final PriorityQueue<Event> distant =
      new PriorityQueue<>(Comparator.comparingLong(event -> event.dueMs));

  /** The events of the millisecond that is being taken, last first. */
  private final ArrayList<Event> opened = new ArrayList<>();

  private long openedMs;

  /** The number of the period that the inner wheel holds. */
  private long spreadPeriod;

  /** The earliest time in the wheels or the heap. */
  private long nextMs = Scenario.NEVER;

  /** Makes a queue whose wheels span at least {@code horizonMs}. */
  public EventQueue(int horizonMs) {
    periods = new Period[Integer.highestOneBit(horizonMs / PERIOD_MS + 2) << 1];
    filledPeriods = new CyclicBits(periods.length);
  }

  /** Adds an event, no earlier than the last one taken. */
  public void add(T event, long dueMs) {
    event.dueMs = dueMs;
    if (dueMs == openedMs && !opened.isEmpty()) {
      opened.add(event);
      opened.sort(LAST_FIRST);
      return;
    }
    long periodsAhead = (dueMs >> PERIOD_SHIFT) - spreadPeriod;
    if (periodsAhead == 0) {
      addToSlot(event);
    } else if (periodsAhead < periods.length) {
      addToPeriod(event);
    } else {
      distant.add(event);
    }
    nextMs = Math.min(nextMs, dueMs);
  }

  /** Returns the time of the earliest event, which may be obsolete, or {@link Scenario#NEVER}. */
  public long nextMs() {
    return opened.isEmpty() ? nextMs : openedMs;
  }

  /** Takes the next event of {@code nowMs}, if any. Time must not skip an event. */
  @SuppressWarnings("unchecked") // Only add puts events in.
  public @Nullable T poll(long nowMs) {
    while (nextMs() == nowMs) {
      Event event = opened.isEmpty() ? open(nowMs) : takeOpened();
      if (event != null && !event.isObsolete()) {
        return (T) event;
      }
    }
    return null;
  }

  private void addToSlot(Event event) {
    int slot = slotOf(event.dueMs);
    event.next = slots[slot];
    slots[slot] = event;
    filledSlots.set(slot);
  }

  private void addToPeriod(Event event) {
    int place = placeOf(event.dueMs >> PERIOD_SHIFT);
    Period period = periods[place];
    if (period == null) {
      period = sparePeriods.isEmpty() ? new Period() : sparePeriods.pop();
      periods[place] = period;
      filledPeriods.set(place);
    }
    period.events.add(event);
    period.firstMs = Math.min(period.firstMs, event.dueMs);
  }

  /** Takes a millisecond's events out of the wheels and the heap, and returns the first. */
  private @Nullable Event open(long nowMs) {
    openedMs = nowMs;
    if (nowMs >> PERIOD_SHIFT != spreadPeriod) {
      spread(nowMs >> PERIOD_SHIFT);
    }
    int slot = slotOf(nowMs);
    Event first = slots[slot];
    slots[slot] = null;
    filledSlots.clear(slot);
    if (first == null || first.next != null || nextDistantMs() == nowMs) {
      first = openSeveral(first);
    }
    nextMs = Math.min(nextInWheelsMs(), nextDistantMs());
    return first;
  }

  private @Nullable Event openSeveral(@Nullable Event chain) {
    for (Event event = chain; event != null; ) {
      opened.add(event);
      Event following = event.next;
      event.next = null;
      event = following;
    }
    while (nextDistantMs() == openedMs) {
      opened.add(distant.remove());
    }
    opened.sort(LAST_FIRST);
    return opened.isEmpty() ? null : takeOpened();
  }

  private Event takeOpened() {
    return opened.remove(opened.size() - 1);
  }

  private long nextDistantMs() {
    return distant.isEmpty() ? Scenario.NEVER : distant.element().dueMs;
  }

  private void spread(long number) {
    spreadPeriod = number;
    int place = placeOf(number);
    Period period = periods[place];
    if (period != null) {
      periods[place] = null;
      filledPeriods.clear(place);
      for (int i = 0; i < period.events.size(); i++) {
        Event event = period.events.get(i);
        if (!event.isObsolete()) {
          addToSlot(event);
        }
      }
      period.events.clear();
      period.firstMs = Scenario.NEVER;
      sparePeriods.push(period);
    }
  }

  private long nextInWheelsMs() {
    int slot = filledSlots.next(slotOf(openedMs));
    if (slot >= 0) {
      return (spreadPeriod << PERIOD_SHIFT) + slot;
    }
    int ahead = filledPeriods.distanceToNext(placeOf(spreadPeriod));
    Period period = ahead < 0 ? null : periods[placeOf(spreadPeriod + ahead)];
    return period == null ? Scenario.NEVER : period.firstMs;
  }

  private static int slotOf(long timeMs) {
    return (int) timeMs & (PERIOD_MS - 1);
  }

  private int placeOf(long period) {
    return (int) period & (periods.length - 1);
  }
}
