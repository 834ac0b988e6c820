package headroom.cli;

import static headroom.cli.Shell.headroom;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cases in which the remedy is not a higher value of the limit that gets the blame. */
class AdviceCasesTest {
  private static final Path CASES = Path.of("src/test/resources/advice");
  private static final String CAPACITY = SmallCluster.CAPACITY;

  @TempDir Path out;

  private JsonNode advise(String name, Object... flags) throws IOException {
    List<Object> words =
        new ArrayList<>(
            List.of("advise", CASES.resolve(name), "--out", out.resolve("advice"), "--json"));
    words.addAll(List.of(flags));
    JsonNode advice = headroom(words.toArray()).done().json();
    assertThat(advice.get("only_nodes_help").asBoolean()).isFalse();
    return advice;
  }

  private static Map<String, String> settings(JsonNode change) {
    return change
        .get("set")
        .propertyStream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().asText()));
  }

  private static long meanRuntimeS(JsonNode change) {
    return Math.round(change.at("/cluster/mean_runtime_ms").asDouble() / 1000);
  }

  @Test
  void capacitiesDividedAnewMeetTwelveTargetsOnTheSameNodes() throws IOException {
    Path workload = out.resolve("w.jsonl");
    headroom("generate", CASES.resolve("twelve-queues/spec.yaml"), "--out", workload).done();
    List<Object> flags = new ArrayList<>(List.of("--set", "workload=" + workload));
    for (int queue = 1; queue <= 12; queue++) {
      flags.addAll(
          List.of(
              "--target",
              String.format(
                  Locale.ROOT, "root.q%02d:p95_slowdown<=%d", queue, queue <= 3 ? 2 : 4)));
    }

    JsonNode best = advise("twelve-queues", flags.toArray()).at("/advice/0");

    assertThat(best.has("nodes")).isFalse();
    assertThat(best.findValues("met")).hasSize(12).allMatch(JsonNode::asBoolean);
    assertThat(best.at("/unseen_load/helps").asBoolean()).isTrue();
    assertThat(best.at("/worse/queues")).isNotEmpty();
    // The file that it wrote meets them too, and the user's own does not.
    flags.addAll(
        0,
        List.of(
            "run", CASES.resolve("twelve-queues"), "--tables-only", "--out", out.resolve("run")));
    assertThat(headroom(flags.toArray()).status()).isEqualTo(1);
    flags.addAll(List.of("--set", "config=" + out.resolve("advice/advised/cs.txt")));
    headroom(flags.toArray()).done();
  }

  @Test
  void aSizeThatTilesTheNodesComesBeforeMoreNodes() throws IOException {
    JsonNode advice = advise("container-size-advice", "--runs", 80);

    assertThat(advice.get("advice")).isEmpty();
    assertThat(meanRuntimeS(advice.at("/in_applications/0"))).isEqualTo(20 * 60 + 6);
    assertThat(advice.get("findings").toString())
        .contains("tasks of 8,192 MiB instead of 10,240 MiB");
  }

  @Test
  void aLimitThatIsChargedLittleTimeIsFound() throws IOException {
    JsonNode best = advise("fair-futile-preemption").at("/advice/0");

    assertThat(settings(best)).isEqualTo(Map.of("allocations.root.q.maxAMShare", "-1"));
    assertThat(meanRuntimeS(best)).isEqualTo(31 * 60);
  }

  @Test
  void aShareOfALabelIsTakenFromTheSibling() throws IOException {
    JsonNode best = advise("label-without-capacity").at("/advice/0");

    String share = ".accessible-node-labels.CORE.capacity";
    assertThat(settings(best))
        .isEqualTo(
            Map.of(CAPACITY + "root.team" + share, "50", CAPACITY + "root.default" + share, "50"));
    assertThat(meanRuntimeS(best)).isEqualTo(5 * 60 + 2);
  }

  @Test
  void mastersThatFillTheClusterGetALowerLimit() throws IOException {
    JsonNode best = advise("masters-deadlock").at("/advice/0");

    assertThat(settings(best))
        .hasSize(1)
        .containsValue("0.5")
        .allSatisfy((key, value) -> assertThat(key).endsWith("maximum-am-resource-percent"));
    assertThat(meanRuntimeS(best)).isEqualTo(112);
  }

  @Test
  void frameworksAreToldToDeclineForLonger() throws IOException {
    JsonNode best = advise("mesos-own-conf", "--runs", 60).at("/in_applications/0");

    assertThat(settings(best))
        .containsOnlyKeys("queue.default.spark.mesos.rejectOfferDurationForReachedMaxCores");
    assertThat(meanRuntimeS(best)).isEqualTo(19 * 60 + 43);
  }

  @Test
  void roundingGoesAsFineAsItMust() throws IOException {
    JsonNode best = advise("min-allocation-search").at("/advice/0");

    assertThat(settings(best)).isEqualTo(Map.of("yarn.scheduler.minimum-allocation-mb", "32"));
    assertThat(meanRuntimeS(best)).isEqualTo(10 * 60 + 9);
  }
}
