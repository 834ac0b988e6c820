package headroom.models.mesos;

import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.api.Plugins;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A small Mesos scenario, built in code. Sizes read "CPUS:MIB" or "CPUS:MIB:GPUS". */
final class MesosRun {
  static final Location SCENARIO = new Location("scenario.yaml", 3);
  static final long LONG_MS = 3_600_000;

  final Warnings warnings = new Warnings();
  final List<NodeGroup> nodes = new ArrayList<>();
  final List<AppSpec> apps = new ArrayList<>();
  private final List<Setting> options = new ArrayList<>();
  private SettingTree mesos = leaf("mesos", "");
  private long untilMs = Scenario.NEVER;

  MesosRun() {
    set("offers", "true");
  }

  static Size size(String text) {
    String[] parts = text.split(":", -1);
    return new Size(
        Long.parseLong(parts[1]),
        Math.round(Double.parseDouble(parts[0]) * 1000),
        parts.length > 2 ? Map.of("yarn.io/gpu", Long.parseLong(parts[2]) * 1000) : Map.of());
  }

  static StageSpec tasks(int count, String size, long durationMs) {
    return new StageSpec(
        "work", List.of(), size(size), null, Durations.uniform(count, durationMs), 0);
  }

  /** Sets a key below {@code mesos}, as {@code --set} does. */
  MesosRun set(String key, String value) {
    mesos = with(mesos, List.of(key.split("\\.", -1)), value);
    return this;
  }

  MesosRun option(String key, String value) {
    options.add(new Setting(key, value, SCENARIO));
    return this;
  }

  MesosRun until(long timeMs) {
    untilMs = timeMs;
    return this;
  }

  /** Adds a group for each size, named a, b, c and so on. */
  MesosRun agents(String... sizes) {
    Arrays.stream(sizes).forEach(size -> agents(1, size, "", 0, Scenario.NEVER));
    return this;
  }

  MesosRun agents(int count, String size, String label, long joinMs, long leaveMs) {
    nodes.add(
        new NodeGroup(
            Character.toString('a' + nodes.size()),
            count,
            size(size),
            label,
            joinMs,
            leaveMs,
            SCENARIO));
    return this;
  }

  /** Adds an application A, B, C and so on. Its conf reads "KEY=VALUE KEY=VALUE". */
  MesosRun app(
      long submitMs, String queue, @Nullable String framework, String conf, StageSpec... stages) {
    Map<String, String> properties = new TreeMap<>();
    Arrays.stream(conf.split(" ", -1))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> properties.put(pair[0], pair[1]));
    apps.add(
        new AppSpec(
            Character.toString('A' + apps.size()),
            submitMs,
            queue,
            "ana",
            null,
            new MasterSpec(Size.of(1024, 1), null, 0),
            List.of(stages),
            framework,
            properties,
            null,
            null,
            new Location("workload.jsonl", apps.size() + 1)));
    return this;
  }

  MesosRun plain(String queue, String conf, StageSpec... stages) {
    return app(0, queue, null, conf, stages);
  }

  MesosRun spark(String conf, StageSpec... stages) {
    return app(0, "r", "spark", conf, stages);
  }

  Simulation simulation(ResultSink sink, boolean everyRound) {
    var scenario =
        new Scenario(
            new Setting("scheduler", "mesos", SCENARIO),
            Settings.NONE,
            null,
            mesos,
            Settings.of(options),
            nodes,
            Set.of(),
            List.of(),
            1000,
            untilMs);
    return new Simulation(
        new RunInput(scenario, Workload.of(apps), Plugins.builtIn(), warnings, everyRound),
        new MesosFactory(),
        sink);
  }

  Results run() {
    return run(false);
  }

  Results run(boolean everyRound) {
    Results results = new Results();
    simulation(results, everyRound).run();
    return results;
  }

  private static SettingTree leaf(String name, String text) {
    return new SettingTree(name, text, Map.of(), List.of(), SCENARIO);
  }

  private static SettingTree with(SettingTree tree, List<String> path, String value) {
    if (path.isEmpty()) {
      return leaf(tree.name(), value);
    }
    List<SettingTree> children = new ArrayList<>(tree.children());
    children.removeIf(child -> child.name().equals(path.get(0)));
    children.add(
        with(
            tree.child(path.get(0)).orElse(leaf(path.get(0), "")),
            path.subList(1, path.size()),
            value));
    return new SettingTree(tree.name(), "", Map.of(), children, SCENARIO);
  }
}
