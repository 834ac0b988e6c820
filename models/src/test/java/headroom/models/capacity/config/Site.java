package headroom.models.capacity.config;

import headroom.engine.RunInput;
import headroom.engine.SchedulerFactory;
import headroom.engine.Simulation;
import headroom.engine.api.Plugins;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.results.AppResult;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueSample;
import headroom.engine.results.ResultSink;
import headroom.engine.results.Sample;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.ReservationSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import headroom.engine.waits.BoundLimit;
import headroom.models.capacity.CapacityFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tiny cluster for tests of queues. Properties are lines of {@code KEY=VALUE}, without the
 * scheduler's prefix.
 */
public final class Site {
  private static final Location SCENARIO = Location.of("scenario.yaml");

  private final List<Setting> properties = new ArrayList<>();
  private final List<NodeGroup> nodes = new ArrayList<>();
  private final List<AppSpec> apps = new ArrayList<>();
  private final List<ReservationSpec> reservations = new ArrayList<>();
  private final List<Setting> options = new ArrayList<>();
  private final Set<String> nonExclusiveLabels = new TreeSet<>();
  private final Warnings warnings = new Warnings();

  public Site(String lines) {
    set(lines);
  }

  public Site set(String lines) {
    lines
        .lines()
        .forEach(
            line -> {
              String[] sides = line.split("=", 2);
              String name =
                  sides[0].matches("(yarn|hadoop)\\..*")
                      ? sides[0]
                      : QueueProperties.PREFIX + sides[0];
              properties.add(
                  new Setting(name, sides[1], new Location("queues.xml", properties.size() + 1)));
            });
    return this;
  }

  /** Adds nodes of 10 GiB and 10 vcores. */
  public Site nodes(int count) {
    return nodes(count, "", Scenario.NEVER);
  }

  public Site nodes(int count, String label, long leaveMs) {
    return nodes(count, Size.of(10_240, 10), label, 0, leaveMs);
  }

  public Site nodes(int count, Size size, String label, long joinMs, long leaveMs) {
    nodes.add(new NodeGroup("group" + nodes.size(), count, size, label, joinMs, leaveMs, SCENARIO));
    return this;
  }

  /** Sets a top-level key of the scenario, such as {@code calculator}. */
  public Site option(String key, String value) {
    options.add(new Setting(key, value, SCENARIO));
    return this;
  }

  public Site nonExclusive(String label) {
    nonExclusiveLabels.add(label);
    return this;
  }

  public Site reserve(String id, String queue, int gib, long startS, long endS) {
    reservations.add(
        new ReservationSpec(
            id, queue, Size.of(gib * 1024L, gib), startS * 1000, endS * 1000, SCENARIO));
    return this;
  }

  public Site submit(AppSpec app) {
    apps.add(app);
    return this;
  }

  /** Returns an application with a master of 1 GiB and equal tasks. */
  public static AppSpec app(
      String id, long submitS, String queue, String user, int tasks, int taskGib, long taskS) {
    var stage =
        new StageSpec(
            "work",
            List.of(),
            Size.of(taskGib * 1024L, 1),
            null,
            Durations.uniform(tasks, taskS * 1000),
            0);
    return app(id, submitS * 1000, queue, user, new MasterSpec(Size.of(1024, 1), null, 0), stage);
  }

  public static AppSpec app(
      String id, long submitMs, String queue, String user, MasterSpec master, StageSpec... stages) {
    return AppSpec.of(id, submitMs, queue, user, master, List.of(stages), SCENARIO);
  }

  public static AppSpec with(
      AppSpec app, @Nullable Integer priority, @Nullable String reservation) {
    return new AppSpec(
        app.id(),
        app.submitMs(),
        app.queue(),
        app.user(),
        priority,
        app.master(),
        app.stages(),
        null,
        Map.of(),
        reservation,
        null,
        app.location());
  }

  public Settings properties() {
    return Settings.of(properties);
  }

  public Warnings warnings() {
    return warnings;
  }

  public List<String> warningTexts() {
    return warnings.list().stream().map(Warning::toString).toList();
  }

  /** Returns the tree with all nodes present. */
  public QueueTree tree() {
    RunInput input = input(0, false);
    Cluster cluster = new Simulation(input, new CapacityFactory(), new ResultSink() {}).cluster();
    var tree = new QueueTree(input, cluster.topology());
    cluster.topology().nodes().forEach(node -> cluster.setPresent(node, true));
    tree.clusterChanged();
    return tree;
  }

  /** Returns the limits of each leaf, by path, on the empty cluster. */
  public List<QueueLimits> limits(int activeUsers) {
    return new Simulation(input(0, false), new CapacityFactory(), new ResultSink() {})
        .limits(activeUsers);
  }

  public Story run(long untilS) {
    return run(untilS, false);
  }

  /** Runs without asking why applications wait. */
  public Story runWithoutCauses(long untilS) {
    Story story = new Story();
    new Simulation(input(untilS * 1000, false), new CapacityFactory(), story).withoutCauses().run();
    return story;
  }

  public Story run(long untilS, boolean everyHeartbeat) {
    return run(input(untilS * 1000, everyHeartbeat), new CapacityFactory());
  }

  public Story run(long untilS, SchedulerFactory factory) {
    return run(input(untilS * 1000, false), factory);
  }

  private static Story run(RunInput input, SchedulerFactory factory) {
    Story story = new Story();
    story.limits.addAll(new Simulation(input, factory, story).run().limits());
    return story;
  }

  private RunInput input(long untilMs, boolean everyHeartbeat) {
    return new RunInput(
        scenario(untilMs), Workload.of(apps), Plugins.builtIn(), warnings, everyHeartbeat);
  }

  public Scenario scenario(long untilMs) {
    return new Scenario(
        new Setting("scheduler", "capacity", SCENARIO),
        properties(),
        null,
        null,
        Settings.of(options),
        nodes,
        nonExclusiveLabels,
        reservations,
        10_000,
        untilMs);
  }

  /** What a run reported. */
  public static final class Story implements ResultSink {
    public final List<Container> containers = new ArrayList<>();
    public final List<BoundLimit> limits = new ArrayList<>();
    public final Map<String, AppResult> apps = new TreeMap<>();
    public final List<Sample> samples = new ArrayList<>();

    @Override
    public void container(Container container) {
      containers.add(container);
    }

    @Override
    public void app(AppResult app) {
      apps.put(app.id(), app);
    }

    @Override
    public void sample(Sample sample) {
      samples.add(sample);
    }

    public AppResult result(String id) {
      return Objects.requireNonNull(apps.get(id));
    }

    public List<Container> preempted() {
      return containers.stream()
          .filter(container -> container.outcome() == Outcome.PREEMPTED)
          .toList();
    }

    /** Returns a number for each leaf, by short name, at a multiple of 10 s. */
    public Map<String, Long> at(int timeS, ToLongFunction<QueueSample> measure) {
      Map<String, Long> byName = new TreeMap<>();
      samples
          .get(timeS / 10)
          .queues()
          .forEach(
              leaf -> byName.put(leaf.queue().replaceAll(".*\\.", ""), measure.applyAsLong(leaf)));
      return byName;
    }

    public Map<String, Long> usedGib(int timeS) {
      return at(timeS, leaf -> leaf.used().memoryMb() / 1024);
    }
  }
}
