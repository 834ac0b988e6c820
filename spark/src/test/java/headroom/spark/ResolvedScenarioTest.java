package headroom.spark;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warnings;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.WorkloadFiles;
import headroom.planner.sweep.Trial;
import headroom.traces.scenario.LoadedScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResolvedScenarioTest {
  static List<Path> scenarios() throws IOException {
    try (Stream<Path> all = Files.walk(Trees.EXAMPLES)) {
      return all.filter(
              file ->
                  file.endsWith("scenario.yaml")
                      && Files.exists(file.resolveSibling("workload.jsonl")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void aScenarioThatHasTravelledGivesTheSameBytes(Path scenario, @TempDir Path out)
      throws IOException {
    assertTravels(scenario, out);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{workerConfig: {maxInstances: 4}, basicAlgorithm: {yarnConfig: {scaleUpFactor: 1, scaleDownFactor: 1, gracefulDecommissionTimeout: 1m}}}",
        "{ComputeLimits: {UnitType: Instances, MinimumCapacityUnits: 2, MaximumCapacityUnits: 4}}",
        "{Constraints: {MinCapacity: 2, MaxCapacity: 4}, Rules: [{Name: out, Action: {SimpleScalingPolicyConfiguration: {ScalingAdjustment: 1}}, Trigger: {CloudWatchAlarmDefinition: {MetricName: ContainerPending, ComparisonOperator: GREATER_THAN, Threshold: 0, Period: 300}}}]}"
      })
  void aPolicyAndSpotNodesTravelToo(String policy, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("policy.yaml"), "---\n" + policy);
    Files.writeString(
        folder.resolve("w.jsonl"),
"""
{"id":"a","submit_ms":0,"user":"u","am":{"memory_mb":1024},"stages":[{"name":"s","count":200,"memory_mb":2048,"duration_ms":60000}]}
""");
    Files.writeString(
        folder.resolve("scenario.yaml"),
"""
scheduler: fifo
workload: w.jsonl
nodes: [{name: n, count: 2, memory: 8GiB, vcores: 4, spot: {lifetime: 30m, losses: [{at: 9m, count: 1}]}}]
autoscaling: [{policy: policy.yaml}]
""");

    assertTravels(folder, folder);

    assertThat(folder.resolve("there/nodes.csv")).content().contains("n-2,n,joined");
  }

  private static void assertTravels(Path scenario, Path out) throws IOException {
    RunSpec here = RunSpec.load(scenario).with(Map.of("until", "1h"), "--set");
    var warnings = new Warnings();
    LoadedScenario loaded = here.resolve(warnings);
    String json =
        new ResolvedScenario(loaded.scenario(), loaded.digests(), warnings.list()).toJson();
    RunSpec there =
        RunSpec.of(
            ResolvedScenario.parse(json).withWorkload(loaded.workload()), new WorkloadFiles());

    Runner.intoFolder(here, out.resolve("here"), Progress.NONE);
    Runner.intoFolder(there, out.resolve("there"), Progress.NONE);

    Trees.assertSame(out.resolve("there"), out.resolve("here"));
  }

  @Test
  void secretsStayWithTheDriver(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("site.xml"),
        """
        <configuration>
          <property><name>yarn.resourcemanager.zk-auth</name><value>digest:hunter2</value></property>
          <property><name>yarn.scheduler.minimum-allocation-mb</name><value>768</value></property>
        </configuration>
        """);
    Files.writeString(
        folder.resolve("scenario.yaml"),
        "{scheduler: fifo, config: [site.xml], nodes: [{name: n, count: 1, memory: 8GiB, vcores: 4}]}");

    TrialTask task = TrialTask.of(new Trial(RunSpec.load(folder), null), file -> null);

    assertThat(task.scenario()).contains("768").doesNotContain("hunter2");
  }
}
