package headroom.planner.migrate;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.models.capacity.config.QueueProperties;
import headroom.planner.run.RunSpec;
import headroom.traces.config.SchedulingProperties;
import headroom.traces.init.XmlText;
import headroom.traces.io.AtomicFile;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlText;
import headroom.traces.scenario.LoadedScenario;
import headroom.traces.scenario.ScenarioFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The files of a scenario under the Capacity Scheduler. */
final class MigratedScenario {
  static final String SCENARIO = "scenario.yaml";
  static final String SCHEDULER = "capacity-scheduler.xml";
  static final String SITE = "yarn-site.xml";

  /** The scheduling properties that stay as they are. Only the scenario needs this file. */
  static final String UNCHANGED = "unchanged-site.xml";

  /** Keys of a scenario that Fair ignores, and that would act now. */
  private static final Set<String> DROPPED_KEYS =
      Set.of("calculator", "limit-rules", "non_exclusive_labels", "reservations", "mesos");

  /** Properties that only Fair reads, or that it ignores and that would act now. */
  private static final Pattern DROPPED_PROPERTIES =
      Pattern.compile(
          "allocations\\..*|yarn\\.scheduler\\.(fair|capacity|reservation-threshold)\\..*|.*\\.increment-allocation.*"
              + "|yarn\\.resourcemanager\\.monitor\\.capacity\\..*");

  private static final String HEADER =
      """
      # Written by 'headroom migrate'. Put capacity-scheduler.xml on the cluster, and merge yarn-site.xml
      # into the cluster's own: it holds only the changes.
      """;

  private static final Location MIGRATE = Location.of("headroom migrate");

  private final RunSpec fair;
  private final SettingTree keys;
  private final Settings before;
  private final Path workload;

  /** The release replaces that of the scenario, if one is given. */
  MigratedScenario(RunSpec fair, @Nullable Setting release) {
    this.fair = fair;
    LoadedScenario loaded = fair.resolve(new Warnings());
    before = loaded.scenario().properties();
    workload = Objects.requireNonNull(loaded.workload());
    List<Setting> overrides = new ArrayList<>(fair.overrides());
    overrides.add(new Setting("scheduler", "capacity", MIGRATE));
    overrides.add(new Setting("workload", workloadName(workload), MIGRATE));
    if (release != null) {
      overrides.add(release);
    }
    keys = ScenarioFile.read(Objects.requireNonNull(fair.path())).withoutProperties(overrides);
  }

  /** Returns the name of the workload's copy, which keeps the ending of a compressed file. */
  static String workloadName(Path workload) {
    String ending = FilenameUtils.getExtension(String.valueOf(workload.getFileName()));
    return "workload.jsonl" + (ending.matches("gz|bz2|xz|zst|lz4") ? "." + ending : "");
  }

  /** Writes all but the workload, and returns a run of those files on the workload where it is. */
  RunSpec write(Collection<Setting> properties, Path folder) {
    Settings changes = Settings.of(properties);
    Map<String, List<Setting>> byFile = new LinkedHashMap<>();
    byFile.put(
        UNCHANGED,
        before.all().stream()
            .filter(
                old ->
                    SchedulingProperties.includes(old.name())
                        && !DROPPED_PROPERTIES.matcher(old.name()).matches())
            .filter(old -> changes.find(old.name()).isEmpty())
            .toList());
    byFile.put(SITE, properties.stream().filter(any -> !isOfScheduler(any)).toList());
    byFile.put(SCHEDULER, properties.stream().filter(MigratedScenario::isOfScheduler).toList());
    byFile.values().removeIf(List::isEmpty);
    Uncheck.run(() -> Files.createDirectories(folder));
    byFile.forEach(
        (name, own) -> AtomicFile.write(folder.resolve(name), XmlText.ofProperties(own)));
    AtomicFile.write(folder.resolve(SCENARIO), HEADER + YamlText.of(scenario(byFile.keySet())));
    return RunSpec.load(folder.resolve(SCENARIO))
        .withPlugins(fair.plugins())
        .withWorkloads(fair.workloads())
        .with(Map.of("workload", workload.toString()), MIGRATE.file());
  }

  /** With a copy the folder can be moved, and a workload from a pipe is kept. */
  void copyWorkload(Path folder) {
    Path file = Objects.requireNonNull(fair.workloads().file(fair.resolve(new Warnings())));
    Uncheck.run(() -> Files.copy(file, folder.resolve(workloadName(workload))));
  }

  private static boolean isOfScheduler(Setting property) {
    return property.name().startsWith(QueueProperties.PREFIX);
  }

  private SettingTree scenario(Collection<String> files) {
    List<SettingTree> entries = new ArrayList<>();
    for (SettingTree key : keys.children()) {
      if (key.name().equals("nodes")) {
        entries.add(
            Trees.branch(
                key.name(),
                key.children().stream().map(MigratedScenario::withoutLabel).toList(),
                MIGRATE));
      } else if (!DROPPED_KEYS.contains(key.name())) {
        entries.add(key);
      }
      if (key.name().equals("scheduler")) {
        entries.add(
            Trees.branch(
                "config",
                files.stream().map(file -> Trees.leaf(SettingTree.ITEM, file, MIGRATE)).toList(),
                MIGRATE));
      }
    }
    return Trees.branch("", entries, MIGRATE);
  }

  private static SettingTree withoutLabel(SettingTree group) {
    return Trees.branch(
        group.name(),
        group.children().stream().filter(field -> !field.name().equals("label")).toList(),
        MIGRATE);
  }
}
