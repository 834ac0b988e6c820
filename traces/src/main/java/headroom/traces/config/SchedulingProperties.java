package headroom.traces.config;

import java.util.List;
import java.util.Locale;

/** Tells by its name whether a property bears on scheduling, and whether it may be a secret. */
public final class SchedulingProperties {
  private static final List<String> QUEUE_PREFIXES =
      List.of("yarn.scheduler.capacity.", "yarn.scheduler.fair.", "allocations.");
  private static final List<String> OTHER_PREFIXES =
      List.of(
          "yarn.scheduler.",
          "yarn.resourcemanager.node-labels.am.",
          "yarn.resource-types",
          "yarn.node-labels.enabled",
          "yarn.acl.",
          "yarn.admin.acl",
          "yarn.cluster.max-application-priority",
          "yarn.resourcemanager.am.max-attempts",
          "yarn.resourcemanager.am.global.max-attempts",
          "yarn.resourcemanager.scheduler.class",
          "yarn.resourcemanager.scheduler.monitor.",
          "yarn.resourcemanager.monitor.capacity.",
          "yarn.resourcemanager.nodemanagers.heartbeat-interval",
          "yarn.resourcemanager.reservation-system.",
          "yarn.resourcemanager.placement-constraints.",
          "yarn.resourcemanager.opportunistic-container-allocation.",
          "yarn.resourcemanager.resource-profiles.enabled",
          "yarn.resourcemanager.application-tag-based-placement.",
          "hadoop.user.group.static.mapping.overrides");

  /** Where the configuration is kept: hosts and paths. */
  private static final String STORE_PREFIX = "yarn.scheduler.configuration.";

  private static final List<String> SECRET_WORDS =
      List.of("password", "passwd", "secret", "credential", "token", "keytab", "key", "auth");

  private SchedulingProperties() {}

  /** Returns whether a property bears on scheduling, and so may be copied and shown. */
  public static boolean includes(String name) {
    return (startsWithAny(name, QUEUE_PREFIXES) || startsWithAny(name, OTHER_PREFIXES))
        && !name.startsWith(STORE_PREFIX)
        && !isSecret(name);
  }

  /** Only the last part of a queue's property counts, since a queue may be called "auth". */
  static boolean isSecret(String name) {
    boolean namesUsersThings =
        startsWithAny(name, QUEUE_PREFIXES) || name.startsWith("yarn.resource-types");
    String words =
        (namesUsersThings ? name.substring(name.lastIndexOf('.') + 1) : name)
            .toLowerCase(Locale.ROOT);
    for (String word : SECRET_WORDS) {
      if (words.contains(word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
