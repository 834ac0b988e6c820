package headroom.models.capacity.preemption;

/** One way of choosing victims. The selectors of a round run in turn and share its budget. */
interface Selector {
  /** Chooses victims through {@link Round#choose}. */
  void select(Round round);
}
