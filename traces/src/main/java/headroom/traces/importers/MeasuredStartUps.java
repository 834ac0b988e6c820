package headroom.traces.importers;

import headroom.engine.conf.ConfKey;
import headroom.engine.spec.Recorded;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Measures the start-up of Spark's JVMs: the ResourceManager saw it begin, and the driver saw it
 * end.
 */
final class MeasuredStartUps {
  /** Both logs show the master's registration. Further apart than this, their clocks disagree. */
  private static final long SAME_MOMENT_MS = 10_000;

  private MeasuredStartUps() {}

  /** Returns an application's conf with the times that follow from a master held for so long. */
  static Map<String, String> conf(
      Map<String, String> own, DriverTimes driver, LaunchTimes launches, Recorded held) {
    Map<String, String> conf = new TreeMap<>(own);
    long registeredMs = launches.registeredMs().orElse(driver.readyMs());
    long spareMs =
        Math.max(0, held.finishMs() - held.startMs() - (driver.endMs() - driver.readyMs()));
    long startupMs = Math.min(spareMs, Math.max(0, registeredMs - held.startMs()));
    conf.put(ConfKey.MASTER_STARTUP.property(), startupMs + "ms");
    conf.put(ConfKey.MASTER_SHUTDOWN.property(), (spareMs - startupMs) + "ms");
    DoubleStream.Builder startupsMs = DoubleStream.builder();
    for (int executor = 0; executor < driver.containerNumbers().length; executor++) {
      Long acquiredMs = launches.acquiredMs().get(driver.containerNumbers()[executor]);
      if (acquiredMs != null) {
        startupsMs.add((double) (driver.executorsReadyMs()[executor] - acquiredMs));
      }
    }
    double medianMs = StatUtils.percentile(startupsMs.build().toArray(), 50);
    if (medianMs >= 0
        && Math.abs(registeredMs - driver.readyMs()) <= SAME_MOMENT_MS
        && launches.registeredMs().isPresent()) {
      conf.put(ConfKey.EXECUTOR_STARTUP.property(), Math.round(medianMs) + "ms");
    }
    return Collections.unmodifiableMap(conf);
  }
}
