package headroom.engine.work;

/**
 * Divides an application's time equally among the tasks that it is running. What a task loses can
 * then be counted in the application's own time, as waiting is, however many run side by side.
 */
final class TaskTime {
  private int running;
  private long readMs;

  /** The part that a task would have had so far if it had always been running. */
  private double perTaskMs;

  /** Returns the reading to pass to {@link #taskEnded}. */
  double taskStarted(long nowMs) {
    advance(nowMs);
    running++;
    return perTaskMs;
  }

  /** Returns the task's part of the application's time. */
  double taskEnded(long nowMs, double readingAtStartMs) {
    advance(nowMs);
    running--;
    return perTaskMs - readingAtStartMs;
  }

  private void advance(long nowMs) {
    if (running > 0) {
      perTaskMs += (double) (nowMs - readMs) / running;
    }
    readMs = nowMs;
  }
}
