package headroom.engine.events;

import headroom.engine.spec.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Objects;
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
    Event[] events = new Event[8];
    int size;
    long firstMs = Scenario.NEVER;
  }

  /** The events of each millisecond, as a chain. Only that of {@code sortedMs} is in order. */
  private final @Nullable Event[] slots = new Event[PERIOD_MS];

  private final CyclicBits filledSlots = new CyclicBits(PERIOD_MS);
  private final @Nullable Period[] periods;
  private final CyclicBits filledPeriods;
  private final Deque<Period> sparePeriods = new ArrayDeque<>();
  private final PriorityQueue<Event> distant =
      new PriorityQueue<>(Comparator.comparingLong(event -> event.dueMs));
  private final ArrayList<Event> unsorted = new ArrayList<>();
  private long sortedMs = Scenario.NEVER;

  /** The number of the period that the inner wheel holds. */
  private long spreadPeriod;

  private long nextMs = Scenario.NEVER;

  /** Makes a queue whose wheels span at least {@code horizonMs}. */
  public EventQueue(int horizonMs) {
    periods = new Period[Integer.highestOneBit(horizonMs / PERIOD_MS + 2) << 1];
    filledPeriods = new CyclicBits(periods.length);
  }

  /** Adds an event, no earlier than the last one taken. */
  public void add(T event, long dueMs) {
    event.dueMs = dueMs;
    nextMs = Math.min(nextMs, dueMs);
    long periodsAhead = (dueMs >> PERIOD_SHIFT) - spreadPeriod;
    if (periodsAhead == 0) {
      addToSlot(event);
      sortedMs = dueMs == sortedMs ? Scenario.NEVER : sortedMs;
    } else if (periodsAhead < periods.length) {
      addToPeriod(event);
    } else {
      distant.add(event);
    }
  }

  /** Returns the time of the earliest event, which may be obsolete, or {@link Scenario#NEVER}. */
  public long nextMs() {
    return nextMs;
  }

  /** Takes the next event of {@code nowMs}, if any. Time must not skip an event. */
  public @Nullable T poll(long nowMs) {
    return nextMs == nowMs ? pollDue(nowMs) : null;
  }

  @SuppressWarnings("unchecked") // Only add puts events in.
  private @Nullable T pollDue(long nowMs) {
    if (nowMs >> PERIOD_SHIFT != spreadPeriod) {
      spread(nowMs >> PERIOD_SHIFT);
    }
    while (nextMs == nowMs) {
      Event event = takeFirst(slotOf(nowMs));
      if (!event.isObsolete()) {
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
    if (period.size == period.events.length) {
      period.events = Arrays.copyOf(period.events, 2 * period.size);
    }
    period.events[period.size++] = event;
    period.firstMs = Math.min(period.firstMs, event.dueMs);
  }

  private Event takeFirst(int slot) {
    Event first = Objects.requireNonNull(slots[slot]);
    if (first.next == null) {
      slots[slot] = null;
      filledSlots.clear(slot);
      nextMs = firstMsFrom(slot);
      return first;
    }
    if (sortedMs != nextMs) {
      sortedMs = nextMs;
      first = sort(first, first.next);
    }
    slots[slot] = first.next;
    first.next = null;
    return first;
  }

  /** Puts a chain in order, and returns its head. Most have two events. */
  private Event sort(Event first, Event second) {
    if (second.next == null) {
      if (first.order() <= second.order()) {
        return first;
      }
      first.next = null;
      second.next = first;
      return second;
    }
    for (Event event = first; event != null; event = event.next) {
      unsorted.add(event);
    }
    unsorted.sort(LAST_FIRST);
    Event head = null;
    for (int i = 0; i < unsorted.size(); i++) {
      unsorted.get(i).next = head;
      head = unsorted.get(i);
    }
    unsorted.clear();
    return Objects.requireNonNull(head);
  }

  private void spread(long number) {
    spreadPeriod = number;
    int place = placeOf(number);
    Period period = periods[place];
    if (period != null) {
      periods[place] = null;
      filledPeriods.clear(place);
      for (int i = 0; i < period.size; i++) {
        if (!period.events[i].isObsolete()) {
          addToSlot(period.events[i]);
        }
      }
      Arrays.fill(period.events, 0, period.size, null);
      period.size = 0;
      period.firstMs = Scenario.NEVER;
      sparePeriods.push(period);
    }
    while (nextDistantMs() >> PERIOD_SHIFT == number) {
      addToSlot(distant.remove());
    }
    nextMs = firstMsFrom(0);
  }

  private long firstMsFrom(int firstSlot) {
    int slot = filledSlots.next(firstSlot);
    return slot >= 0 ? (spreadPeriod << PERIOD_SHIFT) + slot : firstMsOfLaterPeriods();
  }

  private long firstMsOfLaterPeriods() {
    int ahead = filledPeriods.distanceToNext(placeOf(spreadPeriod));
    Period period = ahead < 0 ? null : periods[placeOf(spreadPeriod + ahead)];
    return Math.min(period == null ? Scenario.NEVER : period.firstMs, nextDistantMs());
  }

  private long nextDistantMs() {
    return distant.isEmpty() ? Scenario.NEVER : distant.element().dueMs;
  }

  private static int slotOf(long timeMs) {
    return (int) timeMs & (PERIOD_MS - 1);
  }

  private int placeOf(long period) {
    return (int) period & (periods.length - 1);
  }
}
