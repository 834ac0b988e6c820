package headroom.models.mesos.config;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import org.jspecify.annotations.Nullable;

/**
 * How one application behaves as a framework.
 *
 * @param conf the properties that the rest was read from
 * @param tasksPerOffer the most that a framework of plain tasks launches on one offer
 * @param refuseMs how long it refuses the rest
 * @param spark null for a framework of plain tasks
 */
public record FrameworkOptions(
    AppConf conf, int tasksPerOffer, long refuseMs, @Nullable SparkOptions spark) {
  /** What Mesos takes when a framework names no refusal, or a negative one. */
  public static final long DEFAULT_REFUSAL_MS = 5000;

  private static final long LONGEST_REFUSAL_MS = 365 * 86_400_000L;

  static long refusalMs(AppConf conf, ConfKey key, long fallbackMs) {
    long ms = conf.signedMs(key, fallbackMs);
    return ms < 0 ? DEFAULT_REFUSAL_MS : Math.min(ms, LONGEST_REFUSAL_MS);
  }

  static FrameworkOptions read(AppConf conf, @Nullable SparkOptions spark) {
    return new FrameworkOptions(
        conf,
        conf.count(ConfKey.PER_OFFER, 1, AppConf.UNBOUNDED),
        refusalMs(conf, ConfKey.REFUSE_SECONDS, DEFAULT_REFUSAL_MS),
        spark);
  }
}
