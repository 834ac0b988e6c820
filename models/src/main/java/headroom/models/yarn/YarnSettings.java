package headroom.models.yarn;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ValidSettings;
import java.util.Locale;

/**
 * The settings that all of YARN's schedulers share, checked.
 *
 * @param validSettings what a remedy may set
 * @param nodeHeartbeatMs the time between two heartbeats of a node
 * @param singleAttempt whether an application fails when it loses its master
 * @param continuous whether nodes are also offered after every change, between their heartbeats
 */
public record YarnSettings(
    HadoopRelease release,
    ValidSettings validSettings,
    int nodeHeartbeatMs,
    boolean singleAttempt,
    boolean continuous,
    Resources minimumAllocation,
    Resources maximumAllocation) {
  static final String MAX_ATTEMPTS = "yarn.resourcemanager.am.max-attempts";
  private static final String INTERVAL = "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms";
  private static final int LONGEST_INTERVAL_MS = 3_600_000;

  static YarnSettings read(Scenario scenario, ResourceTypes types) {
    Settings properties = scenario.properties();
    return new YarnSettings(
        HadoopRelease.of(scenario),
        ValidSettings.of(scenario),
        properties.find(INTERVAL).map(YarnSettings::intervalMs).orElse(1000),
        properties.find(MAX_ATTEMPTS).map(YarnSettings::isSingle).orElse(false),
        scenario.options().find("pacing").map(YarnSettings::isContinuous).orElse(false),
        AllocationBounds.minimum(properties, types),
        AllocationBounds.maximum(properties, types));
  }

  private static boolean isSingle(Setting attempts) {
    if (attempts.asInt() < 1) {
      throw attempts.invalid("is not positive, which Hadoop refuses too", "write 1 or more");
    }
    return attempts.asInt() == 1;
  }

  private static int intervalMs(Setting interval) {
    if (interval.asInt() < 1 || interval.asInt() > LONGEST_INTERVAL_MS) {
      throw interval.invalid(
          "is out of range", "use 1 to " + LONGEST_INTERVAL_MS + " milliseconds");
    }
    return interval.asInt();
  }

  private static boolean isContinuous(Setting pacing) {
    return switch (pacing.value().strip().toLowerCase(Locale.ROOT)) {
      case "heartbeat" -> false;
      case "continuous" -> true;
      default -> throw pacing.invalid("is not known", "use heartbeat or continuous");
    };
  }
}
