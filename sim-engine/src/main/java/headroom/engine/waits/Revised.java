package headroom.engine.waits;

/** A part of a scheduler's state that a finding of its judge rests on. */
public interface Revised {
  /** Returns a number that rises with every change. */
  long revision();
}
