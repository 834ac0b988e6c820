package headroom.models.capacity.placement;

import headroom.engine.input.Location;

/**
 * One mapping rule, of either format.
 *
 * @param matches the user, group or application name; it may hold variables
 * @param target a queue path that may hold variables; empty for a rejection
 * @param mayCreate whether the target may be a queue that does not exist yet
 */
record MappingRule(
    Subject subject,
    String matches,
    Action action,
    String target,
    boolean mayCreate,
    Fallback fallback,
    Location location) {
  enum Subject {
    ANYONE,
    USER,
    GROUP,
    APPLICATION
  }

  enum Action {
    PLACE,
    REJECT,
    SET_DEFAULT
  }

  /** What happens when the target is no leaf queue that exists or can be created. */
  enum Fallback {
    SKIP,
    REJECT,
    PLACE_DEFAULT
  }
}
