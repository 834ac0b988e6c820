package headroom.models.capacity.config;

/** How a queue came to be, and what may be created below it. */
public enum QueueKind {
  LEAF,
  PARENT,
  /** Created by a submission, under {@code auto-queue-creation-v2}. */
  DYNAMIC_LEAF,
  DYNAMIC_PARENT,
  /** A queue with {@code auto-create-child-queue}, and the leaves that it creates. */
  MANAGED_PARENT,
  MANAGED_LEAF,
  /** A {@code reservable} queue, and the leaves of its reservations. */
  PLAN,
  RESERVATION;

  boolean isLeaf() {
    return this == LEAF || this == DYNAMIC_LEAF || this == MANAGED_LEAF || this == RESERVATION;
  }

  public boolean isDynamic() {
    return this == DYNAMIC_LEAF || this == DYNAMIC_PARENT;
  }
}
