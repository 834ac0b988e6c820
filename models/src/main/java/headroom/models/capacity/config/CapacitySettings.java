package headroom.models.capacity.config;

import headroom.engine.RunInput;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Source;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.Calculators;
import headroom.models.capacity.limits.Hadoop33Rules;
import headroom.models.capacity.limits.Hadoop35Rules;
import headroom.models.capacity.limits.LimitRules;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.AllocationBounds;
import org.jspecify.annotations.Nullable;

/**
 * The Capacity Scheduler's settings that belong to no queue.
 *
 * @param maximumAllocation as configured, before the largest node caps it
 * @param maxApplications live in the whole cluster
 * @param maxAssignments in one heartbeat; -1 for no limit
 * @param legacyMode whether siblings must all use percentages, weights or amounts
 * @param mastersMayBorrow whether an unlabelled master may run in a non-exclusive partition
 * @param preemption null if it is off
 */
public record CapacitySettings(
    HadoopRelease release,
    Settings properties,
    Calculator calculator,
    LimitRules limitRules,
    Resources maximumAllocation,
    int maxApplications,
    int maxAppPriority,
    boolean continueLooking,
    boolean assignMultiple,
    int maxAssignments,
    int maxOffSwitchAssignments,
    boolean legacyMode,
    boolean userMetrics,
    boolean mastersMayBorrow,
    String defaultMasterLabel,
    @Nullable PreemptionSettings preemption) {
  private static final String PREFIX = QueueProperties.PREFIX;
  private static final String MASTER_LABELS = "yarn.resourcemanager.node-labels.am.";
  private static final String DEFAULT_LABEL = "default-node-label-expression";
  private static final String PER_HEARTBEAT = PREFIX + "per-node-heartbeat.";
  public static final String MULTIPLE = PER_HEARTBEAT + "multiple-assignments-enabled";
  public static final String ASSIGNMENTS = PER_HEARTBEAT + "maximum-container-assignments";
  public static final String OFF_SWITCH = PER_HEARTBEAT + "maximum-offswitch-assignments";
  static final String LEGACY_MODE = PREFIX + "legacy-queue-mode.enabled";

  public static CapacitySettings read(RunInput input, Topology topology) {
    Settings properties = input.scenario().properties();
    Calculator calculator = Calculators.selected(input.scenario(), input.plugins());
    AllocationBounds.requirePositiveMinimum(properties, topology.types());
    HadoopRelease release = HadoopRelease.of(input.scenario());
    return new CapacitySettings(
        release,
        properties,
        calculator,
        input
            .scenario()
            .options()
            .find("limit-rules")
            .map(choice -> input.plugins().named(LimitRules.class, choice))
            .orElseGet(
                release.follows(ReleaseRule.USER_MAY_TAKE_MAXIMUM)
                    ? Hadoop35Rules::new
                    : Hadoop33Rules::new),
        AllocationBounds.maximum(properties, topology.types()),
        properties.intValue(PREFIX + "maximum-applications", 10_000),
        properties.intValue("yarn.cluster.max-application-priority", 0),
        properties.flag(PREFIX + "reservations-continue-look-all-nodes", true),
        properties.flag(MULTIPLE, true),
        properties.intValue(ASSIGNMENTS, 100),
        Math.max(1, properties.intValue(OFF_SWITCH, 1)),
        properties.flag(LEGACY_MODE, true),
        properties.flag(PREFIX + "user-metrics.enable", false),
        properties.flag(MASTER_LABELS + "allow-non-exclusive-allocation", false),
        properties.text(MASTER_LABELS + DEFAULT_LABEL, masterLabelOfEmr(properties, topology)),
        PreemptionSettings.read(properties));
  }

  /** Amazon EMR has its own key, which means nothing while labels are off. */
  private static String masterLabelOfEmr(Settings properties, Topology topology) {
    boolean labelsOn =
        topology.partitions().size() > 1 || properties.flag("yarn.node-labels.enabled", false);
    return labelsOn ? properties.text("yarn.node-labels.am." + DEFAULT_LABEL, "") : "";
  }

  public boolean follows(ReleaseRule rule) {
    return release.follows(rule);
  }

  /** Every request may run anywhere, so each container counts as off-switch. */
  public int containersPerHeartbeat() {
    int assignments = maxAssignments == -1 ? Integer.MAX_VALUE : maxAssignments;
    return assignMultiple ? Math.max(1, Math.min(assignments, maxOffSwitchAssignments)) : 1;
  }

  /** Returns how many applications of a user may run at once, in all queues together. */
  public int maxParallelApps(String user) {
    return properties
        .find(maxParallelAppsKey(user))
        .or(() -> properties.find(PREFIX + "user.max-parallel-apps"))
        .map(Setting::asInt)
        .orElse(Integer.MAX_VALUE);
  }

  public Source maxParallelAppsSource(String user) {
    return Source.firstSet(
        properties,
        String.valueOf(Integer.MAX_VALUE),
        maxParallelAppsKey(user),
        PREFIX + "user.max-parallel-apps");
  }

  public static String maxParallelAppsKey(String user) {
    return PREFIX + "user." + user + ".max-parallel-apps";
  }

  /** Returns the application limit of each leaf that sets none; not above 0 if there is none. */
  int maxApplicationsPerQueue() {
    return properties.intValue(PREFIX + "global-queue-max-application", -1);
  }
}
