package headroom.models.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.models.capacity.CapacityFactory;
import headroom.models.fair.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FidelityTest {
  private static final String CAPACITY = "yarn.scheduler.capacity.";

  private final Story story =
      new Story(new CapacityFactory())
          .nodes(1, 8, 8)
          .set(CAPACITY + "root.queues", "etl,capacity,dynamic")
          .set(CAPACITY + "root.etl.capacity", "1w")
          .set(CAPACITY + "root.capacity.capacity", "1w")
          .set(CAPACITY + "root.dynamic.capacity", "1w")
          .set(CAPACITY + "root.dynamic.auto-queue-creation-v2.enabled", true);

  private static List<String> warnings(Story story) {
    var warnings = new Warnings();
    Fidelity.screen(story.scenario(), warnings);
    return warnings.list().stream().map(Warning::message).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yarn.scheduler.capacity.root.etl.maximum-application-lifetime  | is not modelled: applications are never killed
          yarn.scheduler.capacity.root.etl.leaf-queue-template.default-application-lifetime | is not modelled
          yarn.scheduler.capacity.lazy-preemption-enabled                | is approximated
          yarn.scheduler.capacity.schedule-asynchronously.enable         | pacing: continuous
          yarn.scheduler.capacity.multi-node-placement-enabled           | pacing: continuous
          yarn.scheduler.capacity.root.etl.user-limit-facter             | did you mean yarn.scheduler.capacity.root.etl.user-limit-factor?
          yarn.scheduler.capacity.root.etl.maximum.capacity              | did you mean yarn.scheduler.capacity.root.etl.maximum-capacity?
          yarn.scheduler.capacity.root.etl.user-settings.ana.wieght      | did you mean yarn.scheduler.capacity.root.etl.user-settings.ana.weight?
          yarn.scheduler.capacity.etl.capacity                           | did you mean yarn.scheduler.capacity.root.etl.capacity?
          yarn.scheduler.capacity.root.elt.capacity                      | there is no queue root.elt; did you mean root.etl?
          yarn.scheduler.capcity.root.etl.capacity                       | did you mean yarn.scheduler.capacity.root.etl.capacity?
          yarn.schedular.minimum-allocation-mb                           | did you mean yarn.scheduler.minimum-allocation-mb?
          yarn.resourcemanager.scheduler.monitor.enabled                 | did you mean yarn.resourcemanager.scheduler.monitor.enable?
          yarn.acl.enabled                                               | did you mean yarn.acl.enable?
          yarn.resourcemanager.monitor.capcity.preemption.observe_only   | did you mean yarn.resourcemanager.monitor.capacity.preemption.observe_only?
          yarn.scheduler.vendor-token                                    | is not a property of Hadoop 3.5.0
          yarn.scheduler.fair.preemption                                 | the scheduler 'capacity' ignores
          yarn.nodemanager.resource.cpu-vcores                           | nodes.GROUP.vcores
          """)
  void namesAPropertyButNotItsValue(String name, String warning) {
    assertThat(warnings(story.set(name, "s3cret")))
        .singleElement()
        .asString()
        .contains(name, warning)
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yarn.scheduler.capacity.root.capacity.capacity                            | 50
          yarn.scheduler.capacity.root.etl.accessible-node-labels.gpu.capacity      | 50
          yarn.scheduler.capacity.root.dynamic.ana.user-limit-factor                | 2
          yarn.scheduler.capacity.root.*.auto-queue-creation-v2.template.capacity   | 2w
          yarn.scheduler.capacity.root.etl.maximum-application-lifetime             | -1
          yarn.scheduler.capacity.schedule-asynchronously.enable                    | false
          yarn.resourcemanager.scheduler.address.rm1                                | host:8030
          yarn.resourcemanager.zk-auth                                              | s3cret
          yarn.nodemanager.resource.memory-mb                                       | 8192
          """)
  void passesOver(String name, String value) {
    assertThat(warnings(story.set(name, value))).isEmpty();
  }

  @Test
  void aRunGivesTheWarnings() {
    story.set(CAPACITY + "schedule-asynchronously.enable", true);
    assertThat(story.run().warnings()).singleElement().asString().contains("pacing: continuous");
  }

  @Test
  void theStandInSilencesThePointerToIt() {
    assertThat(
            warnings(
                story
                    .set(CAPACITY + "schedule-asynchronously.enable", true)
                    .set("pacing", "continuous")))
        .isEmpty();
  }

  @Test
  void saysOnceWhatTheChosenSchedulerIgnores() {
    Story fair = Story.fair("").set("calculator", "dominant");
    Stream.of("a", "b", "c", "d")
        .forEach(queue -> fair.set(CAPACITY + "root." + queue + ".capacity", 25));
    assertThat(warnings(fair))
        .satisfiesExactly(
            first -> assertThat(first).contains("'fair' ignores", "root.a.capacity", "and 1 more"),
            second ->
                assertThat(second)
                    .contains("'calculator'", "allocations.defaultQueueSchedulingPolicy"));
  }

  @Test
  void saysThatOnlyTheCapacitySchedulerMapsApplicationNames() {
    assertThat(
            warnings(
                Story.fair("").set("yarn.scheduler.queue-placement-rules.app-name", "etl:etl")))
        .singleElement()
        .asString()
        .contains("only 'capacity' reads", "app-name");
  }

  @Test
  void aTypesIncrementIsOnlyTheFairSchedulers() {
    assertThat(warnings(story.set("yarn.resource-types.memory-mb.increment-allocation", "512")))
        .singleElement()
        .asString()
        .contains("only 'fair' reads", "memory-mb.increment-allocation");
  }

  @Test
  void theManualHoldsTheTable() throws IOException {
    Path page =
        Stream.of(Path.of("docs/fidelity.md"), Path.of("../docs/fidelity.md"))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    String table = FidelityPage.markdown();
    assertThat(String.join("\n", Files.readAllLines(page)) + "\n")
        .withFailMessage("End %s with:%n%n%s", page, table)
        .endsWith(table);
  }
}
