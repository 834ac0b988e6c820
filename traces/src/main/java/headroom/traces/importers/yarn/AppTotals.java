package headroom.traces.importers.yarn;

import headroom.engine.input.Location;
import org.jspecify.annotations.Nullable;

/**
 * What a ResourceManager remembers of an application without its containers.
 *
 * @param launchMs 0 if it was never launched, or if the version does not say
 * @param endMs when it finished, or when it was last seen
 */
record AppTotals(
    String id,
    String queue,
    String user,
    long priority,
    @Nullable String masterLabel,
    @Nullable String taskLabel,
    long submitMs,
    long launchMs,
    long endMs,
    boolean finished,
    long mbSeconds,
    long vcoreSeconds,
    long gpuSeconds,
    Location location) {
  /** Returns the label that an expression names, or null for none. */
  static @Nullable String label(String expression) {
    // The web interface writes "<Not set>" and "<DEFAULT_PARTITION>".
    return expression.isEmpty() || expression.startsWith("<") ? null : expression;
  }
}
