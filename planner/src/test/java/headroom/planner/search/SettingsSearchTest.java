package headroom.planner.search;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.Scenario;
import headroom.models.release.ValidSettings;
import headroom.planner.Specs;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.Target;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.SweepEngine;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsSearchTest {
  @TempDir Path folder;

  /** Runs a batch backwards on one thread and, as Spark does, reads each result from its tables. */
  private final class BackwardsEngine implements SweepEngine {
    final List<Scenario> scenarios = new ArrayList<>();

    @Override
    public String name() {
      return "backwards";
    }

    @Override
    public void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended) {
      for (int i = trials.size() - 1; i >= 0; i--) {
        scenarios.add(trials.get(i).spec().scenario());
        Path tables = folder.resolve("run-" + scenarios.size());
        assertThat(tables.toFile().mkdir()).isTrue();
        Summary summary = Runner.intoFolder(trials.get(i).spec(), tables, Progress.NONE).summary();
        ended.accept(i, new TrialOutcome.Done(new RunFolder(tables, summary).result()));
      }
    }
  }

  private RunSpec spec(String scenario) throws IOException {
    StringBuilder apps = new StringBuilder();
    for (int i = 0; i < 12; i++) {
      apps.append(
          """
          {"id":"a%d","submit_ms":%d,"queue":"root.%s","user":"u%d","am":{"memory_mb":1024},\
          "stages":[{"name":"s","count":%d,"memory_mb":2048,"duration_ms":60000}]}
          """
              .formatted(i, 20_000 * i, i % 3 == 0 ? "big" : "small", i % 2, i % 3 == 0 ? 30 : 4));
    }
    Files.writeString(folder.resolve("w.jsonl"), apps);
    String common =
        "workload: w.jsonl\nnodes: [{name: worker, count: 2, memory: 16GiB, vcores: 16}]\n";
    return RunSpec.load(Files.writeString(folder.resolve("scenario.yaml"), common + scenario));
  }

  private static String capacity(String big, String small) {
    return """
        scheduler: capacity
        hadoop: "3.5"
        set: {@queues: "big,small", @big.capacity: "%s", @small.capacity: "%s"}
        """
        .replace("@", "yarn.scheduler.capacity.root.")
        .formatted(big, small);
  }

  static Stream<String> scenarios() {
    return Stream.of(
        capacity("90", "10"),
        capacity("9w", "1w"),
        capacity("[memory=28672,vcores=28]", "[memory=4096,vcores=4]"),
        "scheduler: fair\nset: {allocations.root.big.weight: 20}",
        "scheduler: mesos\nmesos: {weights: {big: 20}}");
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void aStarvedQueueMeetsItsTargetWithFewChanges(String scenario) throws IOException {
    RunSpec spec = spec(scenario);
    RunResult start = Runner.inMemory(spec);
    Objective objective =
        Objectives.meeting(List.of(Target.parse("root.small:mean_runtime<=2m")), start);

    SearchResult found =
        new SettingsSearch(spec, start, objective, Specs.sweep()).search(List.of(), 150);

    assertThat(objective.score(start).met()).isFalse();
    assertThat(objective.score(Runner.inMemory(spec.with(found.values(), "test"))).met()).isTrue();
    assertThat(found.values()).hasSizeBetween(1, 3);
  }

  @Test
  void theResultDoesNotDependOnTheOrderOfRunsAndEachIsValid() throws IOException {
    RunSpec spec = spec(capacity("90", "10")).with(Map.of("hadoop", "3.3.6"), "test");
    RunResult start = Runner.inMemory(spec);
    // Out of reach, so that every stage of the search has its turn.
    Objective objective =
        Objectives.meeting(
            List.of(
                Target.parse("root.small:mean_runtime<=1m"),
                Target.parse("root.big:mean_runtime<=2m")),
            start);
    var backwards = new BackwardsEngine();

    SearchResult found =
        new SettingsSearch(spec, start, objective, new Sweep(backwards, Progress.NONE))
            .search(List.of(), 200);

    assertThat(found)
        .isEqualTo(
            new SettingsSearch(spec, start, objective, Specs.sweep()).search(List.of(), 200));
    assertThat(backwards.scenarios).hasSize(found.runs()).hasSizeBetween(140, 200);
    ValidSettings valid = ValidSettings.of(spec.scenario());
    assertThat(
            backwards.scenarios.stream().flatMap(scenario -> scenario.properties().all().stream()))
        .allMatch(setting -> valid.allows(setting.name(), setting.value()));
  }
}
