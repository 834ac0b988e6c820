package headroom.traces.init;

import static headroom.traces.Fixtures.configuration;
import static headroom.traces.Fixtures.messages;
import static headroom.traces.Fixtures.refusal;
import static headroom.traces.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.api.Plugins;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.traces.config.edit.SchedulerFiles;
import headroom.traces.scenario.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitializerTest {

  private static final String ROOT = "yarn.scheduler.capacity.root.";
  private static final String NODES =
      """
      {"nodes": {"node": [
        {"id": "g:1", "state": "RUNNING", "usedMemoryMB": 0, "availMemoryMB": 9000, "availableVirtualCores": 8, "nodeLabels": ["gpu"],
         "usedResource": {"resourceInformations": {"resourceInformation": [{"name": "yarn.io/gpu", "value": 1}]}},
         "availableResource": {"resourceInformations": {"resourceInformation": [{"name": "vcores", "value": 8}, {"name": "yarn.io/gpu", "value": 3}]}}},
        {"id": "a:1", "state": "RUNNING", "usedMemoryMB": 1024, "availMemoryMB": 7168, "usedVirtualCores": 5, "availableVirtualCores": -1},
        {"id": "b:1", "state": "RUNNING", "usedMemoryMB": 0, "availMemoryMB": 8192, "usedVirtualCores": 0, "availableVirtualCores": 4},
        {"id": "c:1", "state": "LOST"}]}}
      """;

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @BeforeEach
  void writeCluster() {
    write(
        folder,
        "conf/yarn-site.xml",
        configuration(
                "yarn.scheduler.minimum-allocation-mb=${least}",
                "least=512",
                "yarn.resourcemanager.zk-auth=hunter2",
                "yarn.resourcemanager.hostname=hunter2.internal")
            + "<!-- hunter2 -->");
    write(
        folder,
        "conf/capacity-scheduler.xml",
        configuration(
            ROOT + "queues=etl", ROOT + "etl.capacity=100", ROOT + "acl_submit_applications= "));
    write(folder, "nodes", NODES);
  }

  @Test
  void theScenarioHasTheRunningNodesAndOnlySchedulingProperties() throws IOException {
    InitResult result = init(false);
    Scenario scenario = load(result);
    assertThat(scenario.nodes())
        .extracting(InitializerTest::describe)
        .containsExactly("worker 2 8192 4000 {} ", "gpu 1 9000 8000 {yarn.io/gpu=4000} gpu");
    assertThat(scenario.properties().all())
        .extracting(setting -> setting.name() + "=" + setting.value())
        .containsExactly(
            "yarn.resource-types=yarn.io/gpu",
            "yarn.scheduler.capacity.resource-calculator="
                + "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
            ROOT + "acl_submit_applications= ",
            ROOT + "etl.capacity=100",
            ROOT + "queues=etl",
            "yarn.scheduler.minimum-allocation-mb=512");
    for (String file : result.files()) {
      assertThat(Files.readString(folder.resolve("out").resolve(file)))
          .doesNotContain("hunter2", folder.toString());
    }
    assertThat(messages(warnings))
        .anyMatch(message -> message.endsWith("nodes in the state LOST are left out: 1"));
  }

  @Test
  void theHistoryIsImportedAndItsUnknownQueuesAreNamed() {
    InitResult result =
        init(
            false,
            write(
                folder,
                "swim.tsv",
                "job0\t49\t49\t740773\t2339561\t627471\njob1\t101\t52\t736346\t1700537\t432269\n"));
    assertThat(result.history().applications()).isEqualTo(2);
    assertThat(result.history().notes()).noneMatch(note -> note.contains("no effect"));
    assertThat(ScenarioFile.read(result.scenario()).resolve(List.of(), warnings).workload())
        .isNotEmptyFile();
    assertThat(messages(warnings))
        .anyMatch(message -> message.contains("--map-queue 'default=QUEUE'"));
  }

  @Test
  void theFairSchedulersFileIsFoundByItsName() {
    write(
        folder,
        "conf/yarn-site.xml",
        configuration(
            "yarn.resourcemanager.scheduler.class=x.FairScheduler",
            "yarn.scheduler.fair.allocation.file=/cluster/conf/pools.xml"));
    write(
        folder,
        "conf/pools.xml",
        "<allocations><queue name='a&amp;b'><aclSubmitApps>"
            + " ops</aclSubmitApps></queue></allocations>");
    Scenario scenario = load(init(false));
    SettingTree queue = scenario.allocations().children().get(0);
    assertThat(scenario.scheduler().value()).isEqualTo("fair");
    assertThat(queue.attributes()).containsEntry("name", "a&b");
    assertThat(queue.children().get(0).text()).isEqualTo(" ops");
    assertThat(scenario.properties().startingWith(ROOT)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<nodes><node><id>a</id><availMemoryMB> 8192"
            + " </availMemoryMB><availableVirtualCores>4</availableVirtualCores><nodeLabels>no</nodeLabels></node></nodes>|no"
            + " 1 8192 4000 {} no",
        "{\"node\": {\"id\": \"old\", \"availMemoryMB\": 8192}}|`worker 1 8192 8000 {} `",
        "{\"rack\": \"r\", \"nodes\": [{\"node\": \"a\", \"labels\":"
            + " \"ssd(exclusive=false)\"}]}|ssd 1 10240 10000 {} ssd",
        "`sn,cpu_milli,memory_mib,gpu,model\n"
            + "a,32000,4096,2,T4`|`worker 1 4096 32000 {yarn.io/gpu=2000} `",
        "{\"rack\": \"r\", \"nodes\": [{\"node\": \"a\"}, {}]}|`worker 2 10240 10000 {} `",
        "`Nodes\nGPU;SN;CPU milli;Memory MiB\n0;a;32.000;4.096\nTotal;;32.000;4.096`|`worker 1 4096 32000 {} `",
        "`m_1,0,219,17,96,100,USING\nm_1,148984,219,17,96,100,USING`|`worker 1 524288 96000 {} `"
      })
  void otherListsOfNodesAreRead(String list, String group) {
    write(folder, "nodes", list);
    assertThat(load(init(false)).nodes())
        .extracting(InitializerTest::describe)
        .containsExactly(group);
  }

  @Test
  void anEditedScenarioIsReplacedOnlyOnRequest() {
    Path scenario = init(false).scenario();
    assertThat(init(false).scenario()).isEqualTo(scenario);
    write(folder, "out/scenario.yaml", "edited");
    assertThat(refusal(() -> init(false))).contains("--force");
    assertThat(scenario).hasContent("edited");
    assertThat(load(init(true)).nodes()).hasSize(2);
  }

  @Test
  void aFailureLeavesNothingBehind() {
    assertThat(refusal(() -> init(false, folder.resolve("absent.log")))).contains("absent.log");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void theClustersOwnFilesAreNeverOverwritten() {
    Path conf = folder.resolve("conf");
    InitRequest request =
        new InitRequest(
            List.of(conf),
            folder.resolve("nodes"),
            List.of(),
            List.of(),
            conf,
            true,
            InitializerTest::firstVersion);
    assertThat(refusal(() -> Initializer.run(request, Plugins.builtIn(), warnings)))
        .contains("would be overwritten");
  }

  @Test
  void aPropertyIsAtItsPlaceInTheUsersOwnFileUntilItsCopyIsEdited() throws IOException {
    write(
        folder,
        "conf/capacity-scheduler.xml",
        """
        <configuration>
          <!-- Lines that the copy lacks. -->

          <property><name>%1$squeues</name><value>etl</value></property>
          <property><name>%1$setl.capacity</name><value>100</value></property>
          <property><name>%1$setl.user-limit-factor</name><value>2.5</value></property>
        </configuration>
        """
            .formatted(ROOT));
    InitResult result = init(false);
    String factor = ROOT + "etl.user-limit-factor";
    assertThat(load(result).properties().find(factor).orElseThrow().location())
        .hasToString("conf/capacity-scheduler.xml:6");

    Path copy = folder.resolve("out/capacity-scheduler.xml");
    Files.writeString(copy, "\n\n" + Files.readString(copy).replace("2.5<", "3.5<"));
    Settings edited = load(result).properties();
    assertThat(edited.find(factor).orElseThrow().location())
        .hasToString("capacity-scheduler.xml:" + lineOf(copy, "3.5<"));
    Setting untouched = edited.find(ROOT + "etl.capacity").orElseThrow();
    assertThat(untouched.location()).hasToString("conf/capacity-scheduler.xml:5");
    // Only a change in the copy gets past an error.
    assertThat(untouched.invalid("is wrong", "mend it").location())
        .hasToString("capacity-scheduler.xml:" + lineOf(copy, ">100<"));
  }

  @Test
  void soIsAnElementOfAnAllocationFile() throws IOException {
    Files.delete(folder.resolve("conf/capacity-scheduler.xml"));
    write(
        folder,
        "conf/fair-scheduler.xml",
        """
        <allocations>


          <queue name="a"><weight>2</weight></queue>
          <queue name="b"><weight>2</weight></queue>
        </allocations>
        """);
    InitResult result = init(false);
    assertThat(placesOfWeights(result))
        .containsExactly("conf/fair-scheduler.xml:4", "conf/fair-scheduler.xml:5");
    Path copy = folder.resolve("out/fair-scheduler.xml");
    Files.writeString(copy, Files.readString(copy).replace("\"a\"", "\"c\""));
    assertThat(placesOfWeights(result))
        .containsExactly(
            "fair-scheduler.xml:" + lineOf(copy, "<weight>"), "conf/fair-scheduler.xml:5");

    var advised =
        new SchedulerFiles(
            load(result),
            folder.resolve("out"),
            Set.of("fair-scheduler.xml"),
            Map.of("allocations.root.b.weight", "4"));
    assertThat(advised.changed().get(0).after())
        .containsSubsequence("\"c\"", ">2<", "\"b\"", ">4<");
  }

  @Test
  void adviceIsWrittenIntoTheCopy() {
    var advised =
        new SchedulerFiles(
            load(init(false)),
            folder.resolve("out"),
            Set.of("capacity-scheduler.xml"),
            Map.of(ROOT + "etl.user-limit-factor", "4"));
    assertThat(advised.changed())
        .singleElement()
        .satisfies(file -> assertThat(file.note()).isEmpty());
    assertThat(advised.schedulerConfUpdate().orElseThrow())
        .contains("user-limit-factor")
        .doesNotContain("acl_submit");
  }

  @Test
  void aCopyThatWentToTheClusterIsThenTheUsersOwnFile() throws IOException {
    init(false);
    Path own = folder.resolve("conf/capacity-scheduler.xml");
    Files.writeString(own, Files.readString(folder.resolve("out/capacity-scheduler.xml")));
    assertThat(load(init(true)).properties().find(ROOT + "etl.capacity").orElseThrow().location())
        .hasToString("conf/capacity-scheduler.xml:" + lineOf(own, ">100<"));
  }

  private List<String> placesOfWeights(InitResult result) {
    return load(result).allocations().children().stream()
        .map(queue -> queue.children().get(0).location().toString())
        .toList();
  }

  private static long lineOf(Path file, String text) throws IOException {
    return Files.readAllLines(file).stream().takeWhile(line -> !line.contains(text)).count() + 1;
  }

  private InitResult init(boolean overwrite, Path... history) {
    return Initializer.run(
        new InitRequest(
            List.of(folder.resolve("conf")),
            folder.resolve("nodes"),
            List.of(history),
            List.of(),
            folder.resolve("out"),
            overwrite,
            InitializerTest::firstVersion),
        Plugins.builtIn(),
        warnings);
  }

  private static Optional<Setting> firstVersion(List<Setting> versions, Scenario cluster) {
    return versions.stream().findFirst();
  }

  private Scenario load(InitResult result) {
    return ScenarioFile.read(result.scenario()).resolve(List.of(), warnings).scenario();
  }

  private static String describe(NodeGroup group) {
    return "%s %s %s %s %s %s"
        .formatted(
            group.name(),
            group.count(),
            group.size().memoryMb(),
            group.size().milliVcores(),
            group.size().milliOthers(),
            group.label());
  }
}
