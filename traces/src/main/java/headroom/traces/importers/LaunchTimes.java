package headroom.traces.importers;

import java.util.Map;
import java.util.OptionalLong;

/**
 * When an application's JVMs were launched, by the ResourceManager's log.
 *
 * @param registeredMs when its master registered, if the log says
 * @param acquiredMs when the master received each container, by the last part of its id
 */
public record LaunchTimes(OptionalLong registeredMs, Map<Long, Long> acquiredMs) {
  static final LaunchTimes UNKNOWN = new LaunchTimes(OptionalLong.empty(), Map.of());
}
