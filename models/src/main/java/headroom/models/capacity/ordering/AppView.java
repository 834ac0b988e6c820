package headroom.models.capacity.ordering;

import headroom.engine.api.Api;

/**
 * An activated application as an {@link AppOrder} sees it. Use and demand are a snapshot, taken at
 * the queue's first visit after the application got or freed a container.
 */
@Api
public interface AppView {
  /** Returns its priority; larger is more urgent. */
  int priority();

  /** Returns when its current attempt was submitted. */
  long startMs();

  /** Returns the memory of its containers, in all partitions, without reservations. */
  long usedMb();

  /** Returns the memory that it uses and asks for. */
  long demandMb();
}
