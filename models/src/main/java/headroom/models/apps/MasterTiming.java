package headroom.models.apps;

/**
 * When an application's master speaks to YARN.
 *
 * @param startupMs from the allocation of its container to its first heartbeat
 * @param intervalMs between heartbeats
 * @param initialIntervalMs the first gap while requests are open; it doubles up to the interval
 * @param shutdownMs how long it stays after its last stage
 * @param actsAtOnce whether it opens stages, deals tasks and ends between heartbeats too
 * @param recovers whether a new attempt keeps the tasks that have finished
 */
public record MasterTiming(
    long startupMs,
    long intervalMs,
    long initialIntervalMs,
    long shutdownMs,
    boolean actsAtOnce,
    boolean recovers) {
  public static final MasterTiming EVERY_SECOND =
      new MasterTiming(1000, 1000, 1000, 0, false, true);

  /** Returns that of a master whose heartbeats are evenly spaced, and whose attempts recover. */
  public static MasterTiming regular(long intervalMs, long shutdownMs, boolean actsAtOnce) {
    return new MasterTiming(intervalMs, intervalMs, intervalMs, shutdownMs, actsAtOnce, true);
  }

  /** Returns whether its start-up holds off a stall. A plain master only waits for a heartbeat. */
  public boolean hasStartup() {
    return !equals(EVERY_SECOND);
  }
}
