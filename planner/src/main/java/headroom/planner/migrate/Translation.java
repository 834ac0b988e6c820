package headroom.planner.migrate;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.models.fair.config.Element;
import headroom.models.fair.config.LimitSetting;
import headroom.models.fair.config.PlacementRule;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseSetting;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Capacity Scheduler's properties that stand for a Fair configuration, and what they leave out.
 */
final class Translation {
  /** The origin of a property that follows from no single setting. */
  private static final Location MIGRATE = Location.of("headroom migrate");

  final FairCluster fair;
  final HadoopRelease release;

  /** Whether it uses the rules in JSON, the creation of queues and the weights of Hadoop 3.4. */
  final boolean flexible;

  /** By name, in the order in which they are written. */
  final Map<String, Setting> properties = new LinkedHashMap<>();

  /** Each with the keys of the settings that it concerns. */
  final Map<Untranslatable, SortedSet<String>> differences = new EnumMap<>(Untranslatable.class);

  private boolean repeatsNames;

  private Translation(FairCluster fair, HadoopRelease release, boolean flexible) {
    this.fair = fair;
    this.flexible = flexible;
    this.release = release;
  }

  static Translation of(FairCluster fair, HadoopRelease release, boolean flexible) {
    var translation = new Translation(fair, release, flexible);
    PlacementTranslation placement =
        flexible ? new JsonPlacement(translation) : new LegacyPlacement(translation);
    new ClusterTranslation(translation, placement.root).write();
    new QueueTranslation(translation, placement).write();
    placement.write();
    translation.checkNames(placement);
    return translation;
  }

  private void checkNames(PlacementTranslation placement) {
    boolean isNested = placement.root.children().stream().anyMatch(SourceQueue::isParent);
    if (isNested
        && placement.rules.stream()
            .anyMatch(rule -> rule.kind() == PlacementRule.RuleKind.SPECIFIED)) {
      note(Untranslatable.SHORT_NAMES);
    }
    boolean hasPaths = release.major() >= 3 && release.minor() >= 3;
    if (!hasPaths) {
      note(Untranslatable.FULL_PATHS);
    }
    Map<String, String> pathsByName = new HashMap<>();
    for (SourceQueue queue : placement.root.andBelow().toList()) {
      String namesake = pathsByName.put(queue.name(), queue.path());
      if (namesake != null && !hasPaths) {
        throw new InputException(
            fair.file.declaredQueues().getOrDefault(queue.path(), Location.of("workload")),
            "%s and %s have one name, which the Capacity Scheduler of Hadoop %s does not allow"
                .formatted(namesake, queue.path(), release),
            "rename one of them, or give --hadoop 3.3 or later");
      }
      repeatsNames |= namesake != null;
    }
  }

  /** Returns what it uses that some release lacks, such as "3.3.1 for max-parallel-apps". */
  List<String> needs() {
    Stream<String> ofSettings =
        properties.values().stream()
            .flatMap(
                property -> ReleaseSetting.neededBy(property.name(), property.value()).stream())
            .distinct()
            .sorted()
            .map(setting -> setting.firstRelease() + " for " + setting.title);
    return Stream.concat(
            ofSettings, repeatsNames ? Stream.of("3.3.0 for queues of one name") : Stream.of())
        .toList();
  }

  void set(String name, Object value) {
    set(name, value, null);
  }

  /** Sets a property, and remembers the setting that it comes from. */
  void set(String name, Object value, @Nullable Location origin) {
    properties.put(name, new Setting(name, value.toString(), origin == null ? MIGRATE : origin));
  }

  void note(Untranslatable difference, String... keys) {
    differences.computeIfAbsent(difference, any -> new TreeSet<>()).addAll(List.of(keys));
  }

  /** Notes a difference if the allocation file sets an element. */
  void noteIfSet(Untranslatable difference, Element element, String owner) {
    fair.find(element, owner).ifPresent(source -> note(difference, source.property()));
  }

  /** Notes a difference for each property whose name begins in one of some ways. */
  void noteIfSet(Untranslatable difference, String... prefixes) {
    for (String prefix : prefixes) {
      fair.scenario.properties().startingWith(prefix).forEach(set -> note(difference, set.name()));
    }
  }

  /** Writes a limit on running applications, if the release has such limits. */
  void limitRunningApps(String name, LimitSetting<Integer> limit) {
    if (release.has(ReleaseSetting.PARALLEL_APPS)) {
      set(name, limit.value(), limit.source().location());
    } else {
      note(Untranslatable.RUNNING_APPS, limit.source().property());
    }
  }
}
