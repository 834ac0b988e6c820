package headroom.engine.work;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a history cannot tell about the cores of a changed cluster. */
record ContentionWarnings(Scenario scenario, ContentionSettings settings, Warnings warnings) {
  private static final double ROUNDING = 1e-9;

  /** Vcores are often hardware threads or overcommitted, so only this part is surely there. */
  private static final double SURE_CORES_PER_VCORE = 0.5;

  /** Real tasks compute in bursts, and begin to slow at about this load. */
  private static final double UNCROWDED = 0.75;

  /** The names of the settings that decide how many threads a node gets. */
  private static final Pattern PACKING =
      Pattern.compile(
          "cores|cpus|memory|allocation-mb|calculator|SchedulingPolicy|schedulingPolicy");

  /** Returns whether a recorded node that ran only such tasks may have been short of cores. */
  static boolean mayHaveCrowded(StageSpec stage, double threads, ContentionSettings settings) {
    double cores = threads * Objects.requireNonNullElse(stage.cpu().share(), 1.0);
    for (NodeGroup group : settings.recordedNodes()) {
      double tasks =
          (double) group.size().memoryMb() / (double) Math.max(1, stage.size().memoryMb());
      if (settings.recordedCgroups().booksVcores()) {
        tasks =
            Math.min(
                tasks,
                (double) group.size().milliVcores()
                    / (double) Math.max(1, stage.size().milliVcores()));
      }
      double sure = group.givenMilliCores() == null ? SURE_CORES_PER_VCORE : UNCROWDED;
      if (tasks * cores > sure * settings.recordedCgroups().cores(group)) {
        return true;
      }
    }
    return false;
  }

  /** Warns if recorded tasks would be less crowded here than they were. */
  void checkHiddenGain(Location crowdingApp) {
    if ((settings.cgroups().booksVcores() && !settings.recordedCgroups().booksVcores())
        || scenario.nodes().stream().anyMatch(this::hasGainedCores)) {
      warnings.add(
          Warning.beyondHistory(
              crowdingApp,
              "recorded durations already hold the real cluster's CPU contention, so the run cannot"
                  + " show the gain from less crowded nodes, and real tasks may be faster"));
    }
  }

  /** Warns if measured use, packed in a new way, leans on cores that nobody has vouched for. */
  void checkUnknownCores(NodeGroup group, double peakCores) {
    double vcores = (double) group.size().milliVcores() / Size.MILLI;
    if (group.givenMilliCores() == null
        && peakCores > SURE_CORES_PER_VCORE * vcores
        && changesPacking(group)) {
      warnings.add(
          Warning.beyondHistory(
              group.location(),
              ("tasks want up to %s cores on a node of '%s', whose cores are taken to be its %s"
                      + " vcores; with fewer they would be slower, so give the group's real 'cores'")
                  .formatted(
                      Units.formatNumber(Math.rint(10 * peakCores) / 10),
                      group.name(),
                      Units.formatNumber(vcores))));
    }
  }

  private boolean changesPacking(NodeGroup group) {
    Scenario own = scenario.withoutOverrides();
    return !own.scheduler().value().equals(scenario.scheduler().value())
        || own.nodes().stream().noneMatch(recorded -> recorded.size().equals(group.size()))
        || !packingSettings(own).equals(packingSettings(scenario));
  }

  private static List<String> packingSettings(Scenario of) {
    return Stream.concat(of.properties().all().stream(), of.options().all().stream())
        .filter(setting -> PACKING.matcher(setting.name()).find())
        .map(ContentionWarnings::text)
        .toList();
  }

  private static String text(Setting setting) {
    return setting.name() + "=" + setting.value().strip();
  }

  private boolean hasGainedCores(NodeGroup group) {
    double recorded =
        settings.recordedNodes().stream()
            .filter(own -> own.name().equals(group.name()) && own.count() > 0)
            .mapToDouble(settings.recordedCgroups()::coresPerMb)
            .findFirst()
            .orElseGet(settings::recordedCoresPerMb);
    return group.count() > 0
        && !settings.recordedNodes().contains(group)
        && settings.cgroups().coresPerMb(group) > recorded * (1 + ROUNDING);
  }
}
