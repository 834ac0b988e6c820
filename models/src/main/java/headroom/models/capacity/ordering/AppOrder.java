package headroom.models.capacity.ordering;

import headroom.engine.api.Api;
import headroom.engine.api.Named;

/** Decides which application in a leaf queue is offered a node first. It must keep no state. */
@Api
public interface AppOrder extends Named {
  /** Returns an application's rank; the lowest goes first. */
  double rank(AppView app);

  /** Negative if {@code a} goes before {@code b} of the same rank. On 0, submission decides. */
  default int breakTie(AppView a, AppView b) {
    return 0;
  }

  /** Returns whether a container that comes or goes can change the order. */
  default boolean followsUse() {
    return true;
  }

  /** Returns whether a master's new request, too, calls for a new snapshot. */
  default boolean followsDemand() {
    return false;
  }
}
