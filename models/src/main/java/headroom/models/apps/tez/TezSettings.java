package headroom.models.apps.tez;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Setting;

/**
 * How a Tez application keeps its containers.
 *
 * @param leastIdleMs an idle container is released after a random time from this on; negative for
 *     never
 * @param mostIdleMs and before this
 * @param keptContainers how many idle containers a session keeps nevertheless
 * @param sessionTimeoutMs how long its master stays after the last stage
 * @param startupMs how much longer the first task in a container takes
 */
public record TezSettings(
    boolean reuse,
    long leastIdleMs,
    long mostIdleMs,
    int keptContainers,
    long sessionTimeoutMs,
    long startupMs,
    long heartbeatMs) {

  /** Reads and checks the properties. */
  public static TezSettings read(AppConf conf) {
    boolean session = conf.flag(ConfKey.TEZ_SESSION, false);
    int kept = conf.count(ConfKey.TEZ_HELD_CONTAINERS, 0, 0);
    long timeoutMs = conf.timeoutMs(ConfKey.TEZ_SESSION_TIMEOUT, 300_000);
    boolean neverReleases =
        conf.find(ConfKey.TEZ_LEAST_IDLE).map(Setting::value).orElse("").strip().equals("-1");
    return new TezSettings(
        conf.flag(ConfKey.TEZ_REUSE, true),
        neverReleases ? -1 : conf.intervalMs(ConfKey.TEZ_LEAST_IDLE, 5000),
        conf.intervalMs(ConfKey.TEZ_MOST_IDLE, 10_000),
        session ? kept : 0,
        session ? timeoutMs : 0,
        conf.timeoutMs(ConfKey.TEZ_CONTAINER_STARTUP, 0),
        Math.max(1, conf.intervalMs(ConfKey.TEZ_HEARTBEAT, 1000)));
  }
}
