package headroom.conformance.referee.replay;

/** The simulated time, which Hadoop's patched classes read instead of the wall clock. */
public final class SimClock {
  private static long nowMs;

  private SimClock() {}

  public static long nowMs() {
    return nowMs;
  }

  static void set(long timeMs) {
    nowMs = timeMs;
  }
}
