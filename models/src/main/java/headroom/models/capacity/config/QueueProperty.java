package headroom.models.capacity.config;

/** The per-queue properties that enter a limit, with Hadoop's defaults. */
public enum QueueProperty {
  CAPACITY("capacity", "0", Fallback.NONE),
  MAXIMUM_CAPACITY("maximum-capacity", "100", Fallback.NONE),
  USER_LIMIT_PERCENT("minimum-user-limit-percent", "100", Fallback.GLOBAL),
  USER_LIMIT_FACTOR("user-limit-factor", "1", Fallback.GLOBAL),
  AM_PERCENT("maximum-am-resource-percent", "0.1", Fallback.GLOBAL),
  MAX_APPLICATIONS("maximum-applications", "-1", Fallback.NONE),
  MAX_PARALLEL_APPS("max-parallel-apps", String.valueOf(Integer.MAX_VALUE), Fallback.GLOBAL),
  ORDERING_POLICY("ordering-policy", "fifo", Fallback.NONE),
  PRIORITY("priority", "0", Fallback.NONE),
  DEFAULT_APP_PRIORITY("default-application-priority", "0", Fallback.NONE),
  DISABLE_PREEMPTION("disable_preemption", "false", Fallback.PARENT),
  DISABLE_INTRA_QUEUE_PREEMPTION(
      "intra-queue-preemption.disable_preemption", "false", Fallback.PARENT);

  /** Where Hadoop looks when the queue does not set the property. */
  enum Fallback {
    NONE,
    GLOBAL,
    PARENT
  }

  final String suffix;
  final String defaultValue;
  final Fallback fallback;

  QueueProperty(String suffix, String defaultValue, Fallback fallback) {
    this.suffix = suffix;
    this.defaultValue = defaultValue;
    this.fallback = fallback;
  }

  /** Returns what follows the queue's path in the name of this property for a label. */
  String suffix(String label) {
    boolean perLabel = this == CAPACITY || this == MAXIMUM_CAPACITY || this == AM_PERCENT;
    return label.isEmpty() || !perLabel
        ? suffix
        : QueueProperties.LABELS + "." + label + "." + suffix;
  }
}
