package headroom.planner.run;

/** Hears how far a command has come. It may be called from any thread. */
public interface Progress {
  Progress NONE = new Progress() {};

  /** A run has reached a simulated time, and that many of its applications have ended. */
  default void simulated(long timeMs, long appsEnded) {}

  /** A sweep has finished that many of the runs that it knows of so far. */
  default void swept(int done, int known) {}

  /** A search has this best answer so far. */
  default void found(String best) {}
}
