package headroom.traces.generate;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import headroom.traces.io.InputLimits;
import headroom.traces.io.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.jspecify.annotations.Nullable;

/** Users who submit one kind of application to one queue. */
final class Tenant {
  private static final List<String> KEYS =
      List.of(
          "name", "queue", "users", "priority", "arrivals", "am", "stages", "framework", "conf");
  private static final List<String> MASTER_KEYS =
      List.of("memory", "vcores", "resources", "label", "min_duration");
  private static final int MOST_USERS = 100_000;
  private static final int MOST_STAGES = 1000;

  /** Keeps an application's line within what a workload may hold. */
  private static final int MOST_TASKS = 1_000_000;

  private final String name;
  private final Location location;
  private final String queue;
  private final @Nullable Integer priority;
  private final @Nullable String framework;
  private final Map<String, String> conf = new TreeMap<>();
  private final RandomGenerator timing;
  private final Arrivals arrivals;
  private final Supplier<String> users;
  private final RequestTemplate master;
  private final long minDurationMs;
  private final List<StageTemplate> stages = new ArrayList<>();
  private long drawn;

  Tenant(SettingTree tree, long durationMs, long seed) {
    Block block = new Block(tree, "a tenant", KEYS);
    name = block.get("name").value();
    location = tree.location();
    queue = block.find("queue").map(Setting::value).orElse("default");
    priority = block.find("priority").map(Setting::asInt).orElse(null);
    framework = block.find("framework").map(Setting::value).orElse(null);
    block.entries("conf").forEach(entry -> conf.put(entry.name(), Block.scalar(entry).value()));
    timing = random(seed, "timing");
    arrivals =
        new Arrivals(
            block.tree("arrivals").orElseThrow(() -> block.missing("arrivals")), durationMs);
    RandomGenerator shapes = random(seed, "shapes");
    users = users(block, shapes);
    Block am =
        new Block(
            block.tree("am").orElse(Trees.branch("am", List.of(), location)), "'am'", MASTER_KEYS);
    master = new RequestTemplate(am, shapes);
    minDurationMs = am.find("min_duration").map(Amounts::timeMs).orElse(0L);
    readStages(block, shapes);
  }

  /** Each tenant has streams of its own, so that editing one leaves the others as they were. */
  private RandomGenerator random(long seed, String purpose) {
    return new Well19937c(
        new SplittableRandom(seed).nextLong()
            ^ new SplittableRandom((name + "/" + purpose).hashCode()).nextLong());
  }

  private Supplier<String> users(Block block, RandomGenerator random) {
    SettingTree written = block.tree("users").orElse(null);
    if (written == null) {
      return () -> name;
    }
    if (written.isList()) {
      return Draw.among(
          block.texts("users").stream().map(Setting::value).toList(), List.of(), random);
    }
    if (written.children().isEmpty()) {
      int count = (int) Amounts.whole(block.get("users"), 1, MOST_USERS);
      return () -> name + (1 + random.nextInt(count));
    }
    List<Setting> weights = written.children().stream().map(Block::scalar).toList();
    return Draw.among(weights.stream().map(Setting::name).toList(), weights, random);
  }

  private void readStages(Block block, RandomGenerator random) {
    List<SettingTree> items = block.items("stages");
    if (items.isEmpty()) {
      throw block.missing("stages");
    }
    if (items.size() > MOST_STAGES) {
      throw InputLimits.exceeded(location, MOST_STAGES, "stages in one tenant");
    }
    List<String> names = new ArrayList<>();
    for (SettingTree item : items) {
      StageTemplate stage = new StageTemplate(item, names, MOST_TASKS / items.size(), random);
      stages.add(stage);
      names.add(stage.name());
    }
  }

  String name() {
    return name;
  }

  double expectedApps() {
    return arrivals.expectedApps();
  }

  /** Draws all of the tenant's applications, not in order of time. */
  void draw(Consumer<AppSpec> sink) {
    arrivals.draw(
        timing,
        submitMs ->
            sink.accept(
                new AppSpec(
                    name + "-" + ++drawn,
                    submitMs,
                    queue,
                    users.get(),
                    priority,
                    new MasterSpec(master.drawSize(), master.label(), minDurationMs),
                    stages.stream().map(StageTemplate::draw).toList(),
                    framework,
                    conf,
                    null,
                    null,
                    location)));
  }
}
