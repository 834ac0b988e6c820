package headroom.cli;

import static headroom.cli.Shell.headroom;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say of labels, of created and plan queues, and under FIFO. */
class QueueKindsTest {
  private static final String ONE_QUEUE = "~queues: a, ~a.capacity: 100, ~a.user-limit-factor: -1";

  @TempDir Path folder;

  /** Has 20 GiB without a label and 10 GiB with one. A tilde stands for the root queue's prefix. */
  private Path scenario(String scheduler, String properties, String more, String... apps)
      throws IOException {
    Files.writeString(folder.resolve("workload.jsonl"), String.join("\n", apps));
    return Files.writeString(
        folder.resolve("scenario.yaml"),
        """
        scheduler: %s
        set: {%s}
        nodes:
          - {name: plain, count: 2, memory: 10GiB, vcores: 16}
          - {name: big, memory: 10GiB, vcores: 16, label: gpu}
        workload: workload.jsonl
        %s
        """
            .formatted(scheduler, properties.replace("~", "yarn.scheduler.capacity.root."), more));
  }

  private static String app(String id, String ofApp, String ofStage) {
    return """
        {"id": "%s", "submit_ms": 0, "queue": "a", "user": "ana", %s "am": {"memory_mb": 1024}, \
        "stages": [{"name": "t", %s "count": 40, "memory_mb": 1024, "duration_ms": 60000}]}"""
        .formatted(id, ofApp, ofStage);
  }

  private String explain(Path scenario) {
    headroom("run", scenario, "--out", folder.resolve("out"), "--tables-only").done();
    return headroom("explain", folder.resolve("out")).done().out().replaceAll("\\s+", " ");
  }

  @Test
  void limitsShowsEachLabelAndWhatACreatedQueueGets() throws IOException {
    String properties =
        """
        ~queues: 'a,users', ~a.capacity: 50, ~users.capacity: 50,
          ~accessible-node-labels.gpu.capacity: 100, ~a.accessible-node-labels.gpu.capacity: 100,
          ~users.auto-create-child-queue.enabled: true, ~users.leaf-queue-template.capacity: 50""";
    JsonNode limits =
        headroom("limits", scenario("capacity", properties, ""), "--json").done().json();
    assertThat(limits.get("queues")).hasSize(1);
    assertThat(limits.at("/queues/0/labels/gpu/guarantee_mb").asLong()).isEqualTo(10_240);
    assertThat(limits.at("/queues/0/labels/gpu/am_limit_mb").asLong()).isEqualTo(1024);
    assertThat(limits.at("/new_queues/0/queue").asText()).isEqualTo("root.users.<new>");
    assertThat(limits.at("/new_queues/0/guarantee_mb").asLong()).isEqualTo(5120);
  }

  @Test
  void limitsShowsWhatTheFairSchedulerGivesACreatedQueue() throws IOException {
    Path scenario = scenario("fair", "allocations.root.maxChildResources: 10%", "");
    assertThat(
            headroom("limits", scenario, "--json").json().at("/new_queues/0/maximum_mb").asLong())
        .isEqualTo(3072);
  }

  @Test
  void explainPointsAtAnIdleExclusivePartition() throws IOException {
    assertThat(explain(scenario("capacity", ONE_QUEUE, "", app("x", "", ""))))
        .contains("10,240 MiB are free in the partition gpu, but its label is exclusive");
  }

  @Test
  void explainNamesTheLabelsMissingCapacities() throws IOException {
    assertThat(explain(scenario("capacity", ONE_QUEUE, "", app("x", "", "\"label\": \"gpu\","))))
        .contains(
            "No capacity for the label gpu is set on root.a or root",
            "root.a.accessible-node-labels.gpu.capacity=100");
  }

  @Test
  void explainCitesTheReservationThatSizesAQueue() throws IOException {
    Path scenario =
        scenario(
            "capacity",
            "~queues: a, ~a.capacity: 100, ~a.reservable: true",
            "reservations: [{id: r, queue: a, memory: 6GiB, vcores: 6, start: 0s, end: 1h}]",
            app("x", "\"reservation\": \"r\",", ""));
    assertThat(explain(scenario)).contains("the reservation r = 6,144 MiB (scenario.yaml:7)");
  }

  @Test
  void planNamesAFixedAmountThatNoSizeLifts() throws IOException {
    String properties =
        "~queues: a, ~a.capacity: '[memory=8192,vcores=8]', ~a.maximum-capacity: '[memory=8192,vcores=8]'";
    Path scenario = scenario("capacity", properties, "", app("x", "", ""));
    Shell plan =
        headroom(
            "plan",
            scenario,
            "--size",
            "plain",
            "--target",
            "max_runtime<=2m",
            "--out",
            folder.resolve("plan"));
    assertThat(plan.status()).isEqualTo(1);
    assertThat(plan.out()).contains("In the way (queue_max)").doesNotContain("rejected");
  }

  @Test
  void explainSaysWhatWouldShareOneLeafOut() throws IOException {
    Path scenario =
        scenario(
            "capacity",
            ONE_QUEUE + ", ~a.maximum-am-resource-percent: 0.5",
            "",
            app("first", "", ""),
            app("second", "", "").replace("ana", "bo"));
    assertThat(explain(scenario))
        .contains(
            "Within root.a, first holds",
            "root.a.ordering-policy=fair",
            "root.a.minimum-user-limit-percent=50",
            "intra-queue-preemption.enabled=true");
  }

  @Test
  void explainSaysWhoHoldsTheClusterUnderFifo() throws IOException {
    assertThat(explain(scenario("fifo", "", "", app("first", "", ""), app("second", "", ""))))
        .contains("in order of submission", "first holds the most");
  }
}
