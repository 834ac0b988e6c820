package headroom.engine.waits;

/** Says why applications wait. Judging changes nothing that a decision reads. */
public interface Judge {
  /** Returns the first cause that holds. It is called often, so it should make no garbage. */
  Blame judge(WaitGroup group);

  /** Returns the evidence for what {@link #judge} has just said. It is called seldom. */
  Limit describe(WaitGroup group, Blame blame);
}
