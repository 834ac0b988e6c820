package headroom.models.control;

/** The mean of a {@link YarnLoad} over the time since a restart. */
final class MeanLoad {
  private YarnLoad latest = YarnLoad.NONE;
  private YarnLoad integral = YarnLoad.NONE;
  private long latestMs;
  private long startMs;

  /** Takes the value that holds from now on. */
  void set(YarnLoad load, long nowMs) {
    integral = integral.plus(latest, (double) (nowMs - latestMs));
    latest = load;
    latestMs = nowMs;
  }

  void restart(long nowMs) {
    integral = YarnLoad.NONE;
    latestMs = nowMs;
    startMs = nowMs;
  }

  YarnLoad mean(long nowMs) {
    set(latest, nowMs);
    return YarnLoad.NONE.plus(integral, 1.0 / (double) (nowMs - startMs));
  }
}
