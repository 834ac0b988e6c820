package headroom.models.control;

/** One vendor's algorithm, which resizes some pools at times of its own choosing. */
interface Autoscaler {
  /**
   * Returns whether it would add nodes to one of its pools, if it could act on the present values
   * now.
   */
  boolean wouldGrow(NodePool pool);

  /** Returns in whole sentences what keeps it from doing that. */
  String delay();

  /** Returns the longest time for which it may leave a steady demand unanswered. */
  long longestDelayMs();

  /** All events of a millisecond are done. */
  default void endMillisecond() {}
}
