package headroom.planner.migrate;

import headroom.engine.input.Settings;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.models.capacity.config.CapacitySettings;
import headroom.models.capacity.config.PreemptionSettings;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.config.Element;
import headroom.models.fair.config.FairPreemptionSettings;
import headroom.models.fair.config.FairSettings;
import headroom.models.yarn.AllocationBounds;
import headroom.models.yarn.access.AccessList;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.stream.Stream;

/** Translates the settings that belong to no queue. */
record ClusterTranslation(Translation to, SourceQueue root) {
  static final String MINIMUM_MB = "yarn.scheduler.minimum-allocation-mb";
  private static final String MINIMUM_VCORES = "yarn.scheduler.minimum-allocation-vcores";
  private static final String CAPACITY = QueueProperties.PREFIX;
  private static final String FAIR = FairSettings.PREFIX;
  private static final int USUAL_MOST_APPS = 10_000;
  private static final int USUAL_MOST_ASSIGNMENTS = 100;

  void write() {
    to.set(
        "yarn.resourcemanager.scheduler.class",
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler");
    to.set(
        CAPACITY + "resource-calculator",
        "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    writePace();
    writeRounding();
    writeLimitsOnApplications();
    writePreemption();
    boolean open =
        to.fair.file.accessLists(QueuePathSyntax.ROOT).stream()
            .anyMatch(list -> AccessList.parse(list).everybody());
    if (!open && !AccessList.enabled(properties())) {
      to.set("yarn.acl.enable", true);
      to.note(Untranslatable.ACCESS_LISTS);
    }
    to.noteIfSet(Untranslatable.LOCALITY, FAIR + "locality");
    to.noteIfSet(
        Untranslatable.NODE_RESERVATIONS,
        FAIR + "reservable-nodes",
        FAIR + "update-interval-ms",
        "yarn.scheduler.reservation-threshold.");
    to.noteIfSet(Untranslatable.RESERVATION_SYSTEM, Element.RESERVATION_SYSTEM, "");
    to.fair.scenario.nodes().stream()
        .filter(group -> !group.label().isEmpty())
        .forEach(group -> to.note(Untranslatable.NODE_LABELS, "nodes." + group.name() + ".label"));
  }

  private Settings properties() {
    return to.fair.scenario.properties();
  }

  /** By default a heartbeat hands out only one container that may run anywhere. */
  private void writePace() {
    FairSettings fair = to.fair.settings;
    to.set(
        CAPACITY + "schedule-asynchronously.enable",
        properties().flag(FAIR + "continuous-scheduling-enabled", false));
    to.set(CapacitySettings.MULTIPLE, fair.assignMultiple());
    if (fair.assignMultiple()) {
      int most =
          fair.dynamicMaxAssign() || fair.maxAssign() <= 0
              ? USUAL_MOST_ASSIGNMENTS
              : fair.maxAssign();
      to.set(CapacitySettings.ASSIGNMENTS, most);
      to.set(CapacitySettings.OFF_SWITCH, most);
      if (fair.dynamicMaxAssign()) {
        to.note(Untranslatable.DYNAMIC_ASSIGNMENT, FairSettings.DYNAMIC);
      }
    }
  }

  /** Fair allows a minimum of 0, with which the Capacity Scheduler does not start. */
  private void writeRounding() {
    Resources minimum = AllocationBounds.minimum(properties(), to.fair.types);
    Resources increment = to.fair.settings.increment();
    for (int type : new int[] {Resources.MEMORY, Resources.VCORES}) {
      String name = type == Resources.MEMORY ? MINIMUM_MB : MINIMUM_VCORES;
      if (minimum.get(type) <= 0) {
        to.set(name, increment.get(type));
      }
      if (minimum.get(type) != increment.get(type)) {
        to.note(Untranslatable.INCREMENT, name);
      }
    }
  }

  private void writeLimitsOnApplications() {
    // Fair admits any number, where a small queue would get only its share of this one.
    long most = Math.max(USUAL_MOST_APPS, to.fair.run.cluster().applications());
    to.set(CAPACITY + "maximum-applications", most);
    to.set(CAPACITY + "global-queue-max-application", most);
    AllocationFile file = to.fair.file;
    if (to.fair.find(Element.DEFAULT_MAX_APPS, "").isPresent()) {
      to.limitRunningApps(CAPACITY + "max-parallel-apps", to.fair.newLeaf(root).maxRunningApps());
    }
    if (to.fair.find(Element.DEFAULT_USER_MAX_APPS, "").isPresent()) {
      to.limitRunningApps(CAPACITY + "user.max-parallel-apps", file.maxRunningAppsOf(""));
    }
    for (String user : file.limitedUsers()) {
      to.limitRunningApps(CapacitySettings.maxParallelAppsKey(user), file.maxRunningAppsOf(user));
    }
  }

  private void writePreemption() {
    boolean anyStarves =
        root.andBelow()
            .map(queue -> queue.settings().preemption())
            .anyMatch(
                own ->
                    Math.min(own.minShareTimeoutMs(), own.fairShareTimeoutMs()) < Scenario.NEVER);
    boolean preempts = to.fair.settings.preemption() && anyStarves;
    to.set(PreemptionSettings.ENABLE, preempts);
    if (!preempts) {
      return;
    }
    to.set(PreemptionSettings.POLICIES, PreemptionSettings.POLICY);
    to.set(PreemptionSettings.WAIT, FairPreemptionSettings.read(properties()).waitBeforeKillMs());
    Untranslatable timing = Untranslatable.PREEMPTION_TIMING;
    to.note(timing);
    to.noteIfSet(
        timing,
        FairPreemptionSettings.UTILIZATION_THRESHOLD,
        FAIR + "am.preemption",
        FAIR + "waitTimeBeforeNext");
    Stream.of(
            Element.DEFAULT_MIN_SHARE_TIMEOUT,
            Element.DEFAULT_FAIR_SHARE_TIMEOUT,
            Element.OLD_DEFAULT_FAIR_SHARE_TIMEOUT,
            Element.DEFAULT_FAIR_SHARE_THRESHOLD,
            Element.MIN_SHARE_TIMEOUT,
            Element.FAIR_SHARE_TIMEOUT,
            Element.FAIR_SHARE_THRESHOLD)
        .forEach(
            element ->
                root.andBelow().forEach(queue -> to.noteIfSet(timing, element, queue.path())));
  }
}
