package headroom.traces.config;

import java.util.List;
import java.util.Locale;

/** Tells by its name whether a property bears on scheduling, and whether it may be a secret. */
public final class SchedulingProperties {
  /** Under these, a property's name holds the name of a queue or a resource. */
  private static final List<String> NAMING_PREFIXES =
      List.of(
          "yarn.scheduler.capacity.",
          "yarn.scheduler.fair.",
          "allocations.",
          "yarn.resource-types");

  private static final List<String> PREFIXES =
      List.of(
          "allocations.",
          "yarn.scheduler.",
          "yarn.resourcemanager.node-labels.am.",
          "yarn.resource-types",
          "yarn.node-labels.enabled",
          "yarn.node-labels.am.",
          "yarn.node-labels.exclusive-enforced-partitions",
          "yarn.nodemanager.distributed-scheduling.enabled",
          "yarn.nodemanager.container-executor.class",
          "yarn.nodemanager.linux-container-executor.resources-handler.class",
          "yarn.nodemanager.linux-container-executor.cgroups.strict-resource-usage",
          "yarn.nodemanager.resource.cpu.enabled",
          "yarn.nodemanager.resource.percentage-physical-cpu-limit",
          "yarn.acl.",
          "yarn.admin.acl",
          "yarn.cluster.max-application-priority",
          "yarn.resourcemanager.am.max-attempts",
          "yarn.resourcemanager.am.global.max-attempts",
          "yarn.resourcemanager.submission-preprocessor.enabled",
          "yarn.resourcemanager.scheduler.autocorrect.",
          "yarn.resourcemanager.scheduler.class",
          "yarn.resourcemanager.scheduler.monitor.",
          "yarn.resourcemanager.monitor.capacity.",
          "yarn.resourcemanager.nodemanagers.heartbeat-interval",
          "yarn.resourcemanager.nodemanager-graceful-decommission-timeout-secs",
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
    return PREFIXES.stream().anyMatch(name::startsWith)
        && !name.startsWith(STORE_PREFIX)
        && !isSecret(name);
  }

  /** Only the last part of a queue's property counts, since a queue may be called "auth". */
  static boolean isSecret(String name) {
    int start = NAMING_PREFIXES.stream().anyMatch(name::startsWith) ? name.lastIndexOf('.') + 1 : 0;
    return SECRET_WORDS.stream().anyMatch(name.substring(start).toLowerCase(Locale.ROOT)::contains);
  }

  /** Returns {@code KEY=VALUE} as it may be shown: without a value that may be a secret. */
  public static String shown(String override) {
    String name = override.split("=", 2)[0];
    return isSecret(name) ? name + "=HIDDEN" : override;
  }
}
