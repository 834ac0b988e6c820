package headroom.traces.generate;

import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.jspecify.annotations.Nullable;

/** Users who submit one kind of application to one queue. */
final class GeneratedTenant {
  static final List<String> KEYS =
      List.of(
          "name",
          "queue",
          "users",
          "priority",
          "arrivals",
          "after",
          "deadline",
          "am",
          "stages",
          "framework",
          "conf");
  private static final List<String> MASTER_KEYS =
      List.of("memory", "vcores", "resources", "label", "min_duration");
  private static final int MOST_USERS = 100_000;
  private static final int MOST_STAGES = 1000;

  /** Keeps an application's line within what a workload may hold. */
  private static final int MOST_TASKS = 1_000_000;

  final String name;
  final Location location;
  private final String queue;
  private final @Nullable Integer priority;
  private final @Nullable String framework;
  private final Map<String, String> conf = new TreeMap<>();
  private final List<GeneratedTenant> after = new ArrayList<>();
  private final @Nullable Long deadlineMs;

  /** The tenant whose {@link #arrivals} it has: itself, or the one that starts its pipeline. */
  private final GeneratedTenant starter;

  final Arrivals arrivals;
  private boolean isAwaited;
  private @Nullable Timetable timetable;
  private final Supplier<String> users;
  private final RequestTemplate master;
  private final long minDurationMs;
  private final boolean statesMasterSize;
  private final List<StageTemplate> stages = new ArrayList<>();
  private int apps;

  GeneratedTenant(
      YamlMapping mapping, long durationMs, long seed, Map<String, GeneratedTenant> above) {
    name = mapping.get("name").value();
    location = mapping.location();
    queue = mapping.find("queue").map(Setting::value).orElse("default");
    priority = mapping.find("priority").map(Setting::asInt).orElse(null);
    framework = mapping.find("framework").map(Setting::value).orElse(null);
    mapping
        .entries("conf")
        .forEach(entry -> conf.put(entry.name(), YamlMapping.scalar(entry).value()));
    mapping.texts("after").forEach(earlier -> comeAfter(earlier, above));
    deadlineMs = mapping.find("deadline").map(Amounts::positiveMs).orElse(null);
    if (after.isEmpty() || mapping.tree("arrivals").isPresent()) {
      starter = this;
      arrivals = new Arrivals(mapping.require("arrivals"), durationMs, random(seed, "timing"));
    } else {
      starter = after.get(0).starter;
      arrivals = starter.arrivals;
    }
    RandomGenerator shapes = random(seed, "shapes");
    users = users(mapping, shapes);
    SettingTree given = mapping.tree("am").orElse(Trees.leaf("am", "", location));
    YamlMapping am = new YamlMapping(given, "'am'", MASTER_KEYS);
    master = new RequestTemplate(am, shapes);
    statesMasterSize = am.tree("memory").isPresent() || am.tree("vcores").isPresent();
    minDurationMs = am.find("min_duration").map(Amounts::timeMs).orElse(0L);
    readStages(mapping, shapes);
  }

  private void comeAfter(Setting earlier, Map<String, GeneratedTenant> above) {
    GeneratedTenant tenant = above.get(earlier.value());
    if (tenant == null) {
      throw earlier.invalid(
          "names no tenant above this one",
          Spelling.nearest(earlier.value(), above.keySet())
              .map(near -> "did you mean '" + near + "'?")
              .orElse("list the tenants of a pipeline from first to last"));
    }
    tenant.isAwaited = true;
    after.add(tenant);
  }

  /** Each tenant has streams of its own, so that editing one leaves the others as they were. */
  private RandomGenerator random(long seed, String purpose) {
    return new Well19937c(
        new SplittableRandom(seed).nextLong()
            ^ new SplittableRandom((name + "/" + purpose).hashCode()).nextLong());
  }

  private Supplier<String> users(YamlMapping mapping, RandomGenerator random) {
    SettingTree written = mapping.tree("users").orElse(null);
    if (written == null) {
      return () -> name;
    }
    if (written.isList()) {
      return RandomQuantity.among(
          mapping.texts("users").stream().map(Setting::value).toList(), List.of(), random);
    }
    if (written.children().isEmpty()) {
      int count = (int) Amounts.whole(mapping.get("users"), 1, MOST_USERS);
      return () -> name + (1 + random.nextInt(count));
    }
    List<Setting> weights = written.children().stream().map(YamlMapping::scalar).toList();
    return RandomQuantity.among(weights.stream().map(Setting::name).toList(), weights, random);
  }

  private void readStages(YamlMapping mapping, RandomGenerator random) {
    mapping.require("stages");
    List<SettingTree> items = mapping.items("stages");
    InputLimits.check(items.size(), MOST_STAGES, "stages in one tenant", location);
    List<String> names = new ArrayList<>();
    for (SettingTree item : items) {
      StageTemplate stage = new StageTemplate(item, names, MOST_TASKS / items.size(), random);
      stages.add(stage);
      names.add(stage.name);
    }
  }

  /** Makes its applications. All tenants must have been read. */
  void generate(Consumer<AppSpec> sink) {
    if (after.isEmpty() && !isAwaited) {
      arrivals.forEachTime(submitMs -> sink.accept(nextApp(submitMs)));
    } else {
      Timetable times = timetable();
      IntStream.range(0, times.size()).forEach(index -> sink.accept(nextApp(times.timeMs(index))));
    }
  }

  private Timetable timetable() {
    if (starter.timetable == null) {
      starter.timetable = new Timetable(arrivals);
    }
    return starter.timetable;
  }

  private String id(int index) {
    return name + "-" + (index + 1);
  }

  private List<String> awaitedBy(int index) {
    List<String> ids =
        after.stream()
            .flatMap(
                earlier ->
                    earlier.timetable().awaitedBy(timetable(), index).stream().map(earlier::id))
            .toList();
    InputLimits.check(
        ids.size(), InputLimits.APP_PREDECESSORS, "applications for one to wait for", location);
    return ids;
  }

  private AppSpec nextApp(long submitMs) {
    int index = apps++;
    var app =
        new AppSpec(
            id(index),
            submitMs,
            queue,
            users.get(),
            priority,
            new MasterSpec(master.nextSize(), master.label(), minDurationMs),
            stages.stream().map(StageTemplate::next).toList(),
            framework,
            conf,
            null,
            null,
            location,
            awaitedBy(index),
            deadlineMs == null ? null : submitMs + deadlineMs);
    return statesMasterSize ? app : SparkContainers.withOwnMaster(app);
  }
}
