package headroom.models.mesos.config;

import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.TimingShift;
import headroom.engine.waits.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The scenario's {@code mesos} block, checked. */
public final class MesosConfig {
  public static final String INTERVAL = "allocation_interval";
  public static final String MIN_ALLOCATABLE = "min_allocatable_resources";
  public static final String DEFAULT_MIN_ALLOCATABLE = "cpus:0.01|mem:32";
  public static final String FILTER_GPUS = "filter_gpu_resources";
  private static final String EXCLUDED = "fair_sharing_excluded_resource_names";
  private static final List<String> SCALARS =
      List.of(
          INTERVAL,
          MIN_ALLOCATABLE,
          FILTER_GPUS,
          "role_sorter",
          "framework_sorter",
          "seed",
          "offers",
          "framework");
  private static final List<String> BLOCKS =
      List.of(EXCLUDED, "conf", "weights", "quotas", "reservations");
  private static final long LONGEST_INTERVAL_MS = 365 * 86_400_000L;

  private final MesosBlock mesos;
  private final ResourceTypes types;
  private final ResourceNames names;
  private final RoleSettings roles;
  private final AllocatorSettings allocator;
  private final FrameworkConfigs frameworks;
  private final Settings settings;

  public MesosConfig(Scenario scenario, ResourceTypes types, Warnings warnings) {
    this.types = types;
    mesos =
        new MesosBlock(
            "mesos",
            Objects.requireNonNullElseGet(
                scenario.mesos(),
                () ->
                    new SettingTree(
                        "mesos", "", Map.of(), List.of(), scenario.scheduler().location())));
    mesos.allowOnly(Stream.concat(SCALARS.stream(), BLOCKS.stream()).toList());
    names = new ResourceNames(types, warnings);
    roles = new RoleSettings(mesos, scenario.nodes(), types, warnings);
    allocator = allocatorSettings(scenario);
    frameworks = new FrameworkConfigs(mesos, warnings);
    settings =
        Settings.of(roles.read)
            .with(SCALARS.stream().flatMap(key -> mesos.find(key).stream()).toList());
    warnOfIgnored(scenario, warnings);
  }

  public AllocatorSettings allocator() {
    return allocator;
  }

  public FrameworkConfigs frameworks() {
    return frameworks;
  }

  /** Returns the roles that the block names. */
  public SortedSet<String> roles() {
    return roles.roles;
  }

  /** Returns what is reserved on each node of a group, by role. */
  public Map<String, Resources> reservations(NodeGroup group) {
    return roles.reservations.getOrDefault(group.name(), Map.of());
  }

  /** Returns whether {@code offers.csv} is wanted. */
  public boolean logsOffers() {
    return mesos.find("offers").map(Setting::asBoolean).orElse(false);
  }

  /** Returns where a key such as {@code mesos.weights.etl} was set, or else its default. */
  public Source source(String key, String fallback) {
    return Source.firstSet(settings, fallback, key);
  }

  /** Returns the constant that a setting names, in any letter case. */
  static <T extends Enum<T>> T choice(Setting setting, Class<T> type) {
    List<String> choices =
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
            .toList();
    int index = choices.indexOf(setting.value().strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw setting.invalid("is not known", "use " + String.join(" or ", choices));
    }
    return type.getEnumConstants()[index];
  }

  private AllocatorSettings allocatorSettings(Scenario scenario) {
    Set<Integer> excluded = new TreeSet<>();
    mesos
        .child(EXCLUDED)
        .items()
        .forEach(item -> excluded.add(names.typeOf(item.value(), item.location())));
    boolean filtersGpus = mesos.find(FILTER_GPUS).map(Setting::asBoolean).orElse(true);
    return new AllocatorSettings(
        types,
        mesos.find(INTERVAL).map(MesosConfig::intervalMs).orElse(1000L),
        minAllocatable(
            mesos
                .find(MIN_ALLOCATABLE)
                .orElse(
                    new Setting(
                        MIN_ALLOCATABLE, DEFAULT_MIN_ALLOCATABLE, mesos.tree().location()))),
        excluded,
        filtersGpus ? ResourceNames.gpuType(types) : -1,
        sorter("role_sorter"),
        sorter("framework_sorter"),
        TimingShift.of(scenario.options())
            .seed(
                mesos
                    .find("seed")
                    .or(() -> scenario.options().find("seed"))
                    .map(Setting::asLong)
                    .orElse(0L)),
        roles.weights,
        roles.quotas);
  }

  private SorterKind sorter(String key) {
    return mesos.find(key).map(setting -> choice(setting, SorterKind.class)).orElse(SorterKind.DRF);
  }

  private static long intervalMs(Setting interval) {
    long ms = Units.parseMs(interval);
    if (ms < 1 || ms > LONGEST_INTERVAL_MS) {
      throw interval.invalid("is out of range", "write a time from 1ms to 365d; the default is 1s");
    }
    return ms;
  }

  private List<Resources> minAllocatable(Setting setting) {
    if (setting.value().isBlank()) {
      return List.of(types.zero());
    }
    return Arrays.stream(setting.value().split("\\|", -1))
        .flatMap(text -> alternative(setting, text).stream())
        .toList();
  }

  /** Returns nothing for an alternative that no offer can meet. */
  private Optional<Resources> alternative(Setting setting, String text) {
    MutableResources least = new MutableResources(types.count());
    boolean possible = true;
    for (String part : text.split(";", -1)) {
      String[] pair = part.split(":", -1);
      if (pair.length != 2) {
        throw setting.invalid(
            "has a part that is not NAME:AMOUNT",
            "write alternatives such as cpus:1;mem:512|gpus:1");
      }
      int type = names.typeOf(pair[0].strip(), setting.location());
      long amount =
          ResourceNames.amount(
              type,
              new Setting(setting.name() + ": " + pair[0].strip(), pair[1], setting.location()));
      if (type >= 0) {
        least.set(type, least.get(type) + amount);
      }
      possible &= type >= 0 || amount == 0;
    }
    return possible ? Optional.of(least.snapshot()) : Optional.empty();
  }

  private static void warnOfIgnored(Scenario scenario, Warnings warnings) {
    List<String> ignored = new ArrayList<>();
    if (!scenario.properties().all().isEmpty() || scenario.allocations() != null) {
      ignored.add("Hadoop's properties (config and set)");
    }
    Stream.of("hadoop", "calculator", "limit-rules", "pacing", "placement")
        .filter(key -> scenario.options().find(key).isPresent())
        .forEach(ignored::add);
    if (!scenario.nonExclusiveLabels().isEmpty()) {
      ignored.add("non_exclusive_labels");
    }
    if (!scenario.reservations().isEmpty()) {
      ignored.add("the reservations of plan queues");
    }
    if (!ignored.isEmpty()) {
      warnings.add(scenario.scheduler().location(), "Mesos ignores " + String.join(", ", ignored));
    }
  }
}
