package headroom.traces.scenario;

import static headroom.traces.Fixtures.configuration;
import static headroom.traces.Fixtures.refusal;
import static headroom.traces.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.ReservationSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFileTest {
  private static final String SMALLEST =
      "scheduler: capacity\nnodes:\n  - {name: worker, memory: 8GiB, vcores: 4}\n";

  @TempDir Path folder;

  @Test
  void readsEveryKey() {
    write(folder, "site.xml", configuration("yarn.a=file", "yarn.b=file"));
    write(
        folder,
        "scenario.yaml",
        """
        scheduler: Capacity
        config: site.xml
        set: {yarn.b: 007, yarn.absolute: [memory=1024,vcores=1], yarn.queues: [a, b], yarn.acl: " "}
        nodes:
          - &gpu {name: gpu, count: 4, memory: 0.7 GB, vcores: 2.5, resources: {yarn.io/gpu: 4}, label: no, join: 2h, leave: 1d}
          - {<<: *gpu, name: spare, count: 0}
        non_exclusive_labels: [no]
        reservations: [{id: r1, queue: root.plan, memory: 1024, vcores: 1, start: 0, end: 90s}]
        workload: day.jsonl
        sample: 1.5m
        until: ~
        growth: 1.5
        """);
    LoadedScenario loaded = ScenarioFile.read(folder).resolve(List.of(), new Warnings());
    Scenario scenario = loaded.scenario();
    Size size = new Size(716, 2500, Map.of("yarn.io/gpu", 4000L)); // 0.7 GiB is 716.8 MiB.
    assertThat(scenario.scheduler().value()).isEqualTo("capacity");
    assertThat(scenario.properties().all())
        .extracting(Setting::value)
        .containsExactly("file", "[memory=1024,vcores=1]", " ", "007", "a,b");
    assertThat(scenario.nodes())
        .containsExactly(
            new NodeGroup("gpu", 4, size, "no", 7_200_000, 86_400_000, line(5)),
            new NodeGroup("spare", 0, size, "no", 7_200_000, 86_400_000, line(6)));
    assertThat(scenario.nonExclusiveLabels()).containsExactly("no");
    assertThat(scenario.reservations())
        .containsExactly(
            new ReservationSpec("r1", "root.plan", Size.of(1024, 1), 0, 90_000, line(8)));
    assertThat(scenario.sampleMs()).isEqualTo(90_000);
    assertThat(scenario.untilMs()).isEqualTo(Scenario.NEVER);
    assertThat(scenario.options().all())
        .containsExactly(
            new Setting("growth", "1.5", line(12)), new Setting("sample", "1.5m", line(10)));
    assertThat(loaded.workload()).isEqualTo(folder.resolve("day.jsonl"));
    assertThat(loaded.digests()).containsOnlyKeys("scenario.yaml", "site.xml");
  }

  @Test
  void overridesReachNodesOptionsAndPropertiesAndLeaveTheFileAlone() {
    ScenarioFile file = parse(SMALLEST + "set: {yarn.a: own}");
    Scenario changed =
        resolve(
            file,
            "nodes.worker.count=7",
            "nodes.worker.resources.yarn.io/gpu=2",
            "calculator=dominant",
            "until=1h",
            "yarn.a=flag");
    assertThat(changed.nodes().get(0).count()).isEqualTo(7);
    assertThat(changed.nodes().get(0).size().milliOthers()).containsEntry("yarn.io/gpu", 2000L);
    assertThat(changed.options().text("calculator", "")).isEqualTo("dominant");
    assertThat(changed.untilMs()).isEqualTo(3_600_000);
    assertThat(changed.properties().find("yarn.a"))
        .contains(new Setting("yarn.a", "flag", Location.of("--set")));
    assertThat(resolve(file).nodes().get(0).count()).isEqualTo(1);
  }

  @Test
  void mesosOverridesKeepTheDotsOfAPropertyAndReadNoConfig() {
    SettingTree mesos =
        resolve(
                parse(SMALLEST + "config: [absent.xml]"),
                "scheduler=mesos",
                "mesos.conf.spark.cores.max=4",
                "mesos.quotas.etl.limits.cpus=9")
            .mesos();
    assertThat(
            mesos
                .child("conf")
                .flatMap(conf -> conf.child("spark.cores.max"))
                .map(SettingTree::text))
        .contains("4");
    assertThat(
            mesos
                .child("quotas")
                .flatMap(all -> all.child("etl"))
                .flatMap(etl -> etl.child("limits"))
                .flatMap(limits -> limits.child("cpus"))
                .map(SettingTree::text))
        .contains("9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "calculater=dominant|did you mean 'calculator'?",
        "nodes.wroker.count=2|did you mean 'worker'?",
        "nodes.worker.cuont=2|did you mean 'count'?",
        "node.worker.count=2|did you mean 'nodes.worker.count'?",
        "nodes.worker=2|nodes.GROUP.FIELD",
        "nodes.worker.count=-1|out of range"
      })
  void aWrongOverrideGetsTheRightOne(String override, String advice) {
    assertThat(refusal(() -> resolve(parse(SMALLEST), override)))
        .startsWith("--set: ")
        .contains(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "worklaod: w|did you mean 'workload'?",
        "sample: 10|is not a time",
        "sample: 0s|too short",
        "until: 99999d|twenty years",
        "scheduler: fair|already set at line 1",
        "config: [absent.xml]|no file 'absent.xml'",
        "sample: [1s, 2s]|takes one value",
        "set: [a]|must be a mapping",
        "`\tsample: 1s`|not tabs",
        "format_version: 2|upgrade Headroom",
        "sample: *often|no anchor",
        "`  - {name: worker, memory: 1, vcores: 1}`|already at scenario.yaml:3",
        "`  - {name: b, vcores: 1}`|needs 'memory'",
        "`  - {name: b, memory: 1, vcores: 1, join: 2h, leave: 2h}`|not later than join",
        "`  - {name: b, memory: 68719476736, vcores: 1}`|not bytes",
        "`  - {name: b, count: 1000000, memory: 1, vcores: 1}`|more than 1,000,000 nodes"
      })
  void aMistakeNamesItsLineAndRemedy(String fourthLine, String advice) {
    assertThat(refusal(() -> resolve(parse(SMALLEST + fourthLine))))
        .startsWith("scenario.yaml:4: ")
        .contains(advice);
  }

  @Test
  void aNewerVersionIsNamedBeforeItsNewKeys() {
    assertThat(refusal(() -> resolve(parse("racks: 3\nformat_version: 2"))))
        .contains("newer than this Headroom");
  }

  @Test
  void aLongValueIsRefusedBeforeItsEnd() {
    String unclosed = "scheduler: fifo\nworkload: '" + "a".repeat(2 << 20);
    assertThat(refusal(() -> ScenarioFile.parse(unclosed, "s.yaml", folder)))
        .contains("s.yaml:2", "1,048,576 characters in one value");
  }

  @Test
  void aliasesAndNestingAreBounded() {
    String doubling =
        IntStream.range(1, 40)
            .mapToObj(i -> "- &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n")
            .collect(Collectors.joining());
    assertThat(refusal(() -> parse("- &a0 x\n" + doubling))).contains("more than 1,000,000 values");
    assertThat(refusal(() -> parse("[".repeat(2000)))).contains("levels of nesting");
  }

  @Test
  void shapesHaveASizeAndAPrice() {
    Path file =
        write(folder, "shapes.yaml", "- {name: large, memory: 128GiB, vcores: 32, price: 1.5}");
    assertThat(NodeShape.readAll(file))
        .containsExactly(new NodeShape("large", Size.of(131_072, 32), null, 1.5));
    assertThat(
            refusal(
                () ->
                    NodeShape.readAll(
                        write(folder, "free.yaml", "shapes: [{name: a, memory: 1, vcores: 1}]"))))
        .contains("needs 'price'");
  }

  private ScenarioFile parse(String yaml) {
    return ScenarioFile.parse(yaml, "scenario.yaml", folder);
  }

  private static Scenario resolve(ScenarioFile file, String... overrides) {
    return file.resolve(
            Arrays.stream(overrides)
                .map(override -> override.split("=", 2))
                .map(pair -> new Setting(pair[0], pair[1], Location.of("--set")))
                .toList(),
            new Warnings())
        .scenario();
  }

  private static Location line(int number) {
    return new Location("scenario.yaml", number);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nodes: [{name: w, count: , memory: 1GiB, vcores: 1}]",
        "nodes: [{name: w, count: '', memory: 1GiB, vcores: 1}]",
        "nodes: [{name: w, memory: 1GiB, vcores: 1, label: }]",
        "nodes: [{name: w, memory: 1GiB, vcores: 1}]\nconfig:",
        "nodes: [{name: w, memory: 1GiB, vcores: 1}]\ngrowth: null",
        "nodes: [{name: w, memory: 1GiB, vcores: 1}]\nset: {yarn.acl.enable: }",
        "nodes: [{name: w, memory: 1GiB, vcores: 1}]\nmesos: {weights: {etl: }}"
      })
  void aKeyWithoutAValueIsRefused(String yaml) {
    ScenarioFile file = ScenarioFile.parse("scheduler: fifo\n" + yaml, "s.yaml", Path.of(""));

    assertThat(refusal(() -> file.resolve(List.of(), new Warnings())))
        .containsPattern("s.yaml:[23]: '.+' has no value");
  }

  @Test
  void anEmptyListOrLabelIsAValue() {
    String yaml =
        "scheduler: fifo\nconfig: []\nnodes: [{name: w, memory: 1GiB, vcores: 1, label: ''}]";

    LoadedScenario loaded =
        ScenarioFile.parse(yaml, "s.yaml", Path.of("")).resolve(List.of(), new Warnings());

    assertThat(loaded.scenario().nodes().get(0).label()).isEmpty();
  }
}
