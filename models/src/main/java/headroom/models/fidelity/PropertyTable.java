package headroom.models.fidelity;

import static headroom.models.fidelity.FidelityLevel.APPROXIMATED;
import static headroom.models.fidelity.FidelityLevel.EXACT;
import static headroom.models.fidelity.FidelityLevel.NOT_MODELLED;
import static headroom.models.fidelity.FidelityLevel.NO_EFFECT;

import java.util.List;

/** Every scheduling property of Hadoop 3.5.0, and how faithfully it is simulated. */
final class PropertyTable {
  static final String CAPACITY_PREFIX = "yarn.scheduler.capacity.";

  /** The reason of the rows for which {@code pacing: continuous} is the stand-in. */
  static final String OFF_HEARTBEAT =
      "scheduling happens on node heartbeats; `pacing: continuous` is the deterministic stand-in";

  private static final String NO_LOCALITY = "requests name no node or rack";
  private static final String NO_TAGS = "applications have no tags";
  private static final String NO_PLANNER =
      "reservations come from the scenario, and none is planned or refused";
  private static final String NO_REMOVAL =
      "a queue that a submission has created stays, and no monitor manages it";
  private static final String NO_RESTART =
      "the ResourceManager never restarts or reloads its files";
  private static final String ONLY_OFF_HEARTBEAT =
      "they tune scheduling that does not happen on heartbeats";

  static final PropertySection ALL =
      new PropertySection(
          "All schedulers",
          "yarn.",
          PropertyRow.of(
              EXACT,
              "scheduler.minimum-allocation-mb scheduler.minimum-allocation-vcores"
                  + " scheduler.maximum-allocation-mb scheduler.maximum-allocation-vcores",
              "the maximum is capped by the largest present node from time 0"),
          PropertyRow.of(
              EXACT,
              "resource-types resource-types.<type>.minimum-allocation"
                  + " resource-types.<type>.maximum-allocation resource-types.<type>.units",
              "a scenario's amounts count in the declared unit"),
          PropertyRow.of(
              EXACT,
              "resourcemanager.nodemanagers.heartbeat-interval-ms",
              "each node keeps a fixed phase"),
          PropertyRow.of(
              EXACT,
              "nodemanager.container-executor.class nodemanager.resource.cpu.enabled"
                  + " nodemanager.linux-container-executor.resources-handler.class"
                  + " nodemanager.linux-container-executor.cgroups.strict-resource-usage"
                  + " nodemanager.resource.percentage-physical-cpu-limit",
              "they give containers their weights and caps. How far those slow a task is"
                  + " Headroom's own [model](contention.md)"),
          PropertyRow.of(
              EXACT, "acl.enable", "the Fair Scheduler enforces its lists even without it"),
          PropertyRow.of(
              EXACT,
              "scheduler.increment-allocation-mb scheduler.increment-allocation-vcores"
                  + " resource-types.<type>.increment-allocation"
                  + " scheduler.reservation-threshold.increment-multiple",
              "only the Fair Scheduler reads them"),
          PropertyRow.of(
              EXACT,
              "cluster.max-application-priority node-labels.enabled"
                  + " resourcemanager.node-labels.am.default-node-label-expression"
                  + " resourcemanager.node-labels.am.allow-non-exclusive-allocation"
                  + " resourcemanager.scheduler.monitor.enable"
                  + " scheduler.queue-placement-rules.app-name",
              "Capacity Scheduler only; a node with a label turns labels on"),
          PropertyRow.of(
              EXACT,
              "node-labels.am.default-node-label-expression",
              "Amazon EMR's name for the masters' default label. It acts as Apache's does, where"
                  + " labels are on and that is not set"),
          PropertyRow.of(
              EXACT,
              "resourcemanager.am.max-attempts",
              "above 1 a master restarts without limit, since preemption and the loss of its node"
                  + " do not count"),
          PropertyRow.of(
                  APPROXIMATED,
                  "resourcemanager.scheduler.monitor.policies",
                  "of the monitors, only ProportionalCapacityPreemptionPolicy runs")
              .unless(
                  "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"),
          PropertyRow.of(APPROXIMATED, "resourcemanager.reservation-system.enable", NO_PLANNER)
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.reservation-system.<key> acl.reservation-enable",
                  NO_PLANNER)
              .unless("false"),
          PropertyRow.of(
              NOT_MODELLED,
              "resourcemanager.am.global.max-attempts",
              "only yarn.resourcemanager.am.max-attempts limits restarts"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "scheduler.queue-placement-rules",
                  "placement rules that are Java classes do not run")
              .unless("", "user-group", "app-name", "user-group,app-name", "app-name,user-group"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "scheduler.app-placement-allocator.class",
                  "allocators that are Java classes do not run")
              .unless(""),
          PropertyRow.of(
                  NOT_MODELLED, "resourcemanager.application-tag-based-placement.enable", NO_TAGS)
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.submission-preprocessor.enabled",
                  "submissions keep the queue and label that the workload gives")
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "node-labels.exclusive-enforced-partitions",
                  "a request keeps its own label, whatever its application's")
              .unless(""),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.nodemanagers.heartbeat-interval-scaling-enable",
                  "the heartbeat interval is fixed")
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.opportunistic-container-allocation.enabled"
                      + " nodemanager.distributed-scheduling.enabled",
                  "all containers are guaranteed ones")
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.placement-constraints.handler",
                  "requests have no placement constraints")
              .unless("disabled"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.resource-profiles.enabled",
                  "requests give sizes, not profiles")
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "resourcemanager.scheduler.autocorrect.container.allocation",
                  "masters never ask for more than they need")
              .unless("false"),
          PropertyRow.of(
              NO_EFFECT,
              "resourcemanager.application-tag-based-placement.<key>"
                  + " resourcemanager.placement-constraints.<key>"
                  + " resourcemanager.opportunistic-container-allocation.nodes-used"
                  + " resourcemanager.opportunistic.max.container-allocation.per.am.heartbeat"
                  + " resourcemanager.nm-container-queuing.<key>"
                  + " resourcemanager.application-timeouts.monitor.interval-ms",
              "they tune features that are not modelled, and whose switches give the warning"),
          PropertyRow.of(
              NO_EFFECT, "resourcemanager.scheduler.class", "the scenario's `scheduler` decides"),
          PropertyRow.of(
              NO_EFFECT,
              "nodemanager.resource.memory-mb nodemanager.resource.cpu-vcores"
                  + " nodemanager.resource-type.<type> node-labels.configuration-type"
                  + " resourcemanager.node-labels.provider resourcemanager.node-labels.provider.<key>",
              "the scenario's `nodes` give sizes and labels"),
          PropertyRow.of(
              NO_EFFECT,
              "resourcemanager.am-scheduling.<key>"
                  + " resourcemanager.rm.container-allocation.expiry-interval-ms"
                  + " am.liveness-monitor.expiry-interval-ms nm.liveness-monitor.expiry-interval-ms"
                  + " scheduler.skip.node.multiplier",
              "nodes and masters never hang, and a node that is lost is noticed at once"),
          PropertyRow.of(
              EXACT,
              "resourcemanager.nodemanager-graceful-decommission-timeout-secs",
              "the longest drain under EMR's policies; Dataproc's state their own"),
          PropertyRow.of(
              NO_EFFECT,
              "scheduler.configuration.<key> resourcemanager.work-preserving-recovery.<key>",
              NO_RESTART),
          PropertyRow.of(
              NO_EFFECT,
              "scheduler.include-port-in-node-name resourcemanager.scheduler.address"
                  + " resourcemanager.scheduler.address.<id>"
                  + " resourcemanager.scheduler.client.thread-count"
                  + " resourcemanager.auto-update.containers admin.acl",
              "there are no remote calls, container updates or administrators"));

  static final PropertySection CAPACITY =
      new PropertySection(
          "Capacity Scheduler",
          CAPACITY_PREFIX,
          PropertyRow.of(
              EXACT,
              "resource-calculator",
              "the default and dominant calculators; `calculator` overrides it"),
          PropertyRow.of(
              EXACT,
              "maximum-applications global-queue-max-application maximum-am-resource-percent"
                  + " minimum-user-limit-percent user-limit-factor max-parallel-apps"
                  + " user.max-parallel-apps user.<user>.max-parallel-apps",
              "limits, and the defaults of queues"),
          PropertyRow.of(
              EXACT,
              "per-node-heartbeat.multiple-assignments-enabled"
                  + " per-node-heartbeat.maximum-container-assignments"
                  + " per-node-heartbeat.maximum-offswitch-assignments"
                  + " reservations-continue-look-all-nodes",
              "every assignment is off-switch"),
          PropertyRow.of(
              EXACT,
              "queue-mappings queue-mappings-override.enable mapping-rule-format mapping-rule-json"
                  + " mapping-rule-json-file mapping-rule-json.rules.<field>",
              "groups come from `hadoop.user.group.static.mapping.overrides`"),
          PropertyRow.of(
              EXACT,
              "legacy-queue-mode.enabled",
              "percentages, weights, amounts and their mixtures"),
          PropertyRow.of(
              EXACT,
              "ordering-policy.priority-utilization.underutilized-preemption.enabled"
                  + " ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms",
              "preemption for queues of higher priority"),
          PropertyRow.of(
                  APPROXIMATED,
                  "ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation",
                  "the reservation moves cleanly, where Hadoop's keeps its old node's id")
              .unless("false"),
          PropertyRow.of(APPROXIMATED, "lazy-preemption-enabled", "victims are killed at once")
              .unless("false"),
          PropertyRow.of(NOT_MODELLED, "schedule-asynchronously.enable", OFF_HEARTBEAT)
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "multi-node-placement-enabled",
                  "nodes are offered one at a time; `pacing: continuous` is the nearest stand-in")
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "node-locality-delay rack-locality-additional-delay rack-locality-full-reset",
                  NO_LOCALITY)
              .unless("-1"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "workflow-priority-mappings workflow-priority-mappings-override.enable",
                  NO_TAGS)
              .unless("", "false"),
          PropertyRow.of(NOT_MODELLED, "auto-queue-creation-v2.queue-expiration-time", NO_REMOVAL),
          PropertyRow.of(
              EXACT, "auto-queue-creation-v2.maximum-queue-depth", "the default of queues"),
          PropertyRow.of(
              NO_EFFECT,
              "schedule-asynchronously.maximum-threads"
                  + " schedule-asynchronously.maximum-pending-backlogs"
                  + " schedule-asynchronously.scheduling-interval-ms multi-node-sorting.<key>"
                  + " skip-allocate-on-nodes-with-reserved-containers",
              ONLY_OFF_HEARTBEAT),
          PropertyRow.of(
              NO_EFFECT,
              "application.fail-fast queue.auto.refresh.monitoring-interval",
              NO_RESTART),
          PropertyRow.of(
              EXACT,
              "user-metrics.enable",
              "Hadoop's metrics refresh its cached user limits, which can change decisions"));

  static final PropertySection QUEUE =
      new PropertySection(
          "Capacity Scheduler: each queue",
          CAPACITY_PREFIX + "<queue>.",
          PropertyRow.of(
              EXACT,
              "queues capacity maximum-capacity allow-zero-capacity-sum state",
              "percentages, weights and amounts"),
          PropertyRow.of(
              EXACT,
              "minimum-user-limit-percent user-limit-factor user-settings.<user>.weight",
              "user limits"),
          PropertyRow.of(
              EXACT,
              "maximum-am-resource-percent maximum-applications max-parallel-apps",
              "limits on applications"),
          PropertyRow.of(
              EXACT,
              "maximum-allocation maximum-allocation-mb maximum-allocation-vcores",
              "the largest container"),
          PropertyRow.of(
              EXACT,
              "ordering-policy ordering-policy.fair.enable-size-based-weight priority"
                  + " default-application-priority",
              "the order of queues and applications"),
          PropertyRow.of(
              EXACT,
              "accessible-node-labels accessible-node-labels.<label>.capacity"
                  + " accessible-node-labels.<label>.maximum-capacity"
                  + " accessible-node-labels.<label>.maximum-am-resource-percent"
                  + " default-node-label-expression",
              "exclusive and non-exclusive labels"),
          PropertyRow.of(
              EXACT,
              "acl_submit_applications acl_administer_queue acl_application_max_priority",
              "with `yarn.acl.enable`"),
          PropertyRow.of(
              EXACT,
              "disable_preemption intra-queue-preemption.disable_preemption",
              "inherited from the parent"),
          PropertyRow.of(
              EXACT,
              "auto-create-child-queue.enabled auto-create-child-queue.max-queues"
                  + " auto-create-child-queue.fail-on-exceeding-parent-capacity"
                  + " auto-queue-creation-v2.enabled auto-queue-creation-v2.max-queues"
                  + " auto-queue-creation-v2.maximum-queue-depth",
              "queues that submissions create"),
          PropertyRow.of(
              EXACT,
              "leaf-queue-template.<key> auto-queue-creation-v2.template.<key>"
                  + " auto-queue-creation-v2.leaf-template.<key>"
                  + " auto-queue-creation-v2.parent-template.<key>",
              "each as the key that it sets"),
          PropertyRow.of(
                  APPROXIMATED,
                  "reservable reservation-move-on-expiry",
                  "the scenario's reservations resize their queues on time, without a plan"
                      + " follower's delay")
              .unless("false"),
          PropertyRow.of(
              NOT_MODELLED,
              "reservation-policy reservation-agent reservation-planner reservation-window"
                  + " reservation-enforcement-window average-capacity instantaneous-max-capacity"
                  + " acl_submit_reservations acl_list_reservations acl_administer_reservations",
              NO_PLANNER),
          PropertyRow.of(
                  NOT_MODELLED,
                  "maximum-application-lifetime default-application-lifetime",
                  "applications are never killed for their age")
              .unless("-1", "0"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "auto-create-child-queue.management-policy"
                      + " auto-queue-creation-v2.queue-auto-removal.enable",
                  NO_REMOVAL)
              .unless("false"),
          PropertyRow.of(NO_EFFECT, "multi-node-sorting.policy", ONLY_OFF_HEARTBEAT),
          PropertyRow.of(
              NO_EFFECT, "show-reservations-as-queues", "it concerns the web page only"));

  static final PropertySection MONITORS =
      new PropertySection(
          "Capacity Scheduler: preemption",
          "yarn.resourcemanager.monitor.capacity.",
          PropertyRow.of(
              EXACT,
              "preemption.observe_only preemption.monitoring_interval"
                  + " preemption.max_wait_before_kill preemption.total_preemption_per_round"
                  + " preemption.max_ignored_over_capacity preemption.natural_termination_factor"
                  + " preemption.conservative-drf",
              "between queues"),
          PropertyRow.of(
              EXACT,
              "preemption.select_based_on_reserved_containers"
                  + " preemption.additional_res_balance_based_on_reserved_containers",
              "for reserved containers"),
          PropertyRow.of(
              EXACT,
              "preemption.preemption-to-balance-queue-after-satisfied.enabled"
                  + " preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill",
              "beyond the guarantees"),
          PropertyRow.of(
              EXACT,
              "preemption.intra-queue-preemption.enabled"
                  + " preemption.intra-queue-preemption.minimum-threshold"
                  + " preemption.intra-queue-preemption.max-allowable-limit"
                  + " preemption.intra-queue-preemption.preemption-order-policy"
                  + " preemption.intra-queue-preemption.conservative-drf",
              "within a queue"),
          PropertyRow.of(NOT_MODELLED, "queue-management.monitoring-interval", NO_REMOVAL));

  static final PropertySection FAIR =
      new PropertySection(
          "Fair Scheduler",
          "yarn.scheduler.fair.",
          PropertyRow.of(
              EXACT,
              "assignmultiple dynamic.max.assign max.assign reservable-nodes",
              "what a heartbeat may allocate and reserve"),
          PropertyRow.of(EXACT, "update-interval-ms sizebasedweight", "demand and fair shares"),
          PropertyRow.of(
              EXACT,
              "allow-undeclared-pools user-as-default-queue",
              "placement, where the allocation file has no policy"),
          PropertyRow.of(
              EXACT,
              "preemption preemption.cluster-utilization-threshold waitTimeBeforeKill"
                  + " waitTimeBeforeNextStarvationCheck am.preemption am.preemption.<queue>",
              "a node's newest containers go first, where a real cluster's order varies"),
          PropertyRow.of(NOT_MODELLED, "continuous-scheduling-enabled", OFF_HEARTBEAT)
              .unless("false"),
          PropertyRow.of(
                  NOT_MODELLED,
                  "locality.threshold.node locality.threshold.rack locality-delay-node-ms"
                      + " locality-delay-rack-ms",
                  NO_LOCALITY)
              .unless("-1", "-1.0"),
          PropertyRow.of(NO_EFFECT, "continuous-scheduling-sleep-ms", ONLY_OFF_HEARTBEAT),
          PropertyRow.of(
              NO_EFFECT, "allocation.file", "the file is the one under the scenario's `config`"),
          PropertyRow.of(
              NO_EFFECT,
              "migration.mode no-terminal-rule.check",
              "they serve Hadoop's converter to the Capacity Scheduler"));

  static final List<PropertySection> SECTIONS = List.of(ALL, CAPACITY, QUEUE, MONITORS, FAIR);

  private PropertyTable() {}
}
