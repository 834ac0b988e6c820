package headroom.planner.search;

import headroom.engine.spec.Scenario;
import headroom.engine.waits.Source;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Collects what may be varied in a scenario. Each scheduler has a subclass. */
abstract class Tunables {
  static final String MINIMUM_MB = "yarn.scheduler.minimum-allocation-mb";
  static final String STEPS_MB = "2048 1024 512 256 128 64 32";
  static final String WEIGHTS = "0.1 0.2 0.3 0.5 0.7 1 1.5 2 3 4 6 8 12 16 24 32 50 100";
  static final String AM_SHARES = "0.02 0.05 0.1 0.2 0.3 0.5 0.7 1";
  static final String RUNNING_APPS = "1 2 3 5 10 20 50 100 1000";

  final Scenario scenario;
  final List<Tunable> all = new ArrayList<>();
  private final Summary run;

  /** The run is one of the scenario as it is. It shows which queues have work. */
  Tunables(Scenario scenario, Summary run) {
    this.scenario = scenario;
    this.run = run;
  }

  /** Adjusts the settings that must follow those of a change. */
  void complete(Map<String, String> change) {}

  final boolean hasWork(String queue) {
    GroupStatistics group = run.queues().get(queue);
    return group != null && group.applications() > 0;
  }

  /** Returns the queues with work but for the root, parents before their children. */
  final List<String> queuesWithWork() {
    return run.queues().keySet().stream()
        .filter(path -> path.contains(".") && hasWork(path))
        .toList();
  }

  final boolean isLeaf(String queue) {
    return run.queues().subMap(queue + ".", queue + "/").isEmpty();
  }

  final OrderedValues add(
      SettingKind kind, String queue, String key, Source inForce, List<String> values) {
    var tunable = new OrderedValues(new Tunable.Dimension(key, kind, queue), inForce, values);
    all.add(tunable);
    return tunable;
  }

  /** Adds a property of the whole cluster, with values that are separated by blanks. */
  final OrderedValues addProperty(SettingKind kind, String key, String byDefault, String values) {
    return add(kind, "", key, Source.firstSet(scenario.properties(), byDefault, key), list(values));
  }

  static List<String> list(String values) {
    return List.of(values.split(" ", -1));
  }
}
