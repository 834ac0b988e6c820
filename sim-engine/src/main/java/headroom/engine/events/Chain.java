package headroom.engine.events;

import org.jspecify.annotations.Nullable;

/**
 * Events that are in no {@link EventQueue} yet, first in, first out. They are linked through
 * themselves, which keeps an array out of the processor's cache.
 */
public final class Chain<T extends Event> {
  private @Nullable Event first;
  private @Nullable Event last;

  /** Adds an event that has never waited anywhere. */
  public void add(T event) {
    if (last == null) {
      first = event;
    } else {
      last.next = event;
    }
    last = event;
  }

  /** Takes the first event, if any. */
  @SuppressWarnings("unchecked") // Only add puts events in.
  public @Nullable T poll() {
    Event event = first;
    if (event != null) {
      first = event.next;
      event.next = null;
    }
    if (first == null) {
      last = null;
    }
    return (T) event;
  }

  public void clear() {
    while (first != null) {
      poll();
    }
  }
}
