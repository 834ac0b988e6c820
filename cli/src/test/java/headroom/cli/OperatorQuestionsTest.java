package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.question;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorQuestionsTest {
  private static final String DEFAULT_QUEUE = "yarn.scheduler.capacity.root.default.";

  @TempDir Path out;

  private String explain(String name, String cause) throws IOException {
    headroom("run", question(name), "--out", out, "--tables-only").done();
    assertThat(headroom("explain", out, "--json").done().json().get("cause").textValue())
        .isEqualTo(cause);
    return headroom("explain", out).done().out();
  }

  private JsonNode advise(String name) throws IOException {
    return headroom("advise", question(name), "--out", out.resolve("advice"), "--json")
        .done()
        .json();
  }

  @Test
  void twoNotebooksWaitForTheAmLimit() throws IOException {
    assertThat(explain("am-limit", "am_limit"))
        .contains(
            "0.1 × 112,640 MiB = 11,264 MiB",
            "10,240 MiB",
            "12,800 MiB",
            "15,360 MiB",
            "maximum-am-resource-percent = 0.1 (capacity-scheduler.xml:9)",
            "2 applications",
            "62%");
    assertThat(
            advise("am-limit")
                .at("/advice/0/set")
                .get(DEFAULT_QUEUE + "maximum-am-resource-percent")
                .asText())
        .isEqualTo("0.14");
  }

  @Test
  void oneUserStopsAtTheQueuesGuarantee() throws IOException {
    assertThat(explain("one-user", "user_limit"))
        .contains(
            "184,320 MiB",
            "186,368 MiB",
            "61,440 MiB",
            "user-limit-factor = 1 (capacity-scheduler.xml:");
    String factor =
        advise("one-user").at("/advice/0/set").get(DEFAULT_QUEUE + "user-limit-factor").asText();
    // Like a factor of -1, it lets the user fill all 10 nodes of 20 GiB.
    JsonNode after =
        headroom(
                "run",
                question("one-user"),
                "--set",
                DEFAULT_QUEUE + "user-limit-factor=" + factor,
                "--out",
                out,
                "--tables-only",
                "--json")
            .json();
    assertThat(after.at("/cluster/peak_used_mb").asLong()).isEqualTo(204_800);
  }

  @Test
  void nothingWaitsButTheCpuIsOversubscribed() throws IOException {
    assertThat(explain("one-vcore", null))
        .contains(
            "Nothing waited",
            "81 vcores",
            "1.7 times the 48",
            "booked 21",
            "tasks wanted 80 cores of 48",
            "rests on assumed CPU use");
    assertThat(advise("one-vcore").at("/safeguards/0/set").toString())
        .contains("DominantResourceCalculator");
  }

  @Test
  void executorsLackVcoresAndNotMemory() throws IOException {
    assertThat(explain("fewer-executors", "fragmentation"))
        .contains(
            "needs 5 vcores",
            "5 of 16 vcores are free",
            "none has more than 3 vcores",
            "20,480 MiB in all have reserved",
            "More memory would change nothing");
    assertThat(advise("fewer-executors").at("/advice/0/nodes/worker/vcores").asInt()).isEqualTo(16);
  }

  @Test
  void roundingStrandsMemoryOnEveryNode() throws IOException {
    assertThat(explain("stranded-memory", "fragmentation"))
        .contains(
            "2,048 MiB (rounded up from 1,408 MiB)",
            "1,536 MiB",
            "Up to 150 GiB (27% of the cluster)",
            "reported headroom of root.default was 153,600 MiB, and the usable headroom 0 MiB");
    assertThat(
            advise("stranded-memory")
                .at("/advice/0/set/yarn.scheduler.minimum-allocation-mb")
                .asText())
        .isEqualTo("128");
  }

  @Test
  void mastersTakeHalfSoItTakesFourNodes() throws IOException {
    assertThat(explain("how-many-nodes", "fragmentation"))
        .contains("45,056 MiB of the 90,112 MiB allocated (50%)", "11 applications");
    JsonNode advice = advise("how-many-nodes");
    assertThat(advice.get("only_nodes_help").asBoolean()).isTrue();
    assertThat(advice.at("/advice/0/nodes/worker/count").asInt()).isEqualTo(4);
  }

  @Test
  void preemptionRestoresGuaranteesAndNoMore() throws IOException {
    assertThat(explain("preemption-stops", "cluster_full"))
        .contains(
            "30,720 MiB",
            "71,680 MiB",
            "preemption-to-balance-queue-after-satisfied",
            "Preemption killed 30 containers");
    assertThat(advise("preemption-stops").at("/advice/0/set").toString())
        .contains("preemption-to-balance-queue-after-satisfied.enabled\":\"true");
  }

  @Test
  void aDefaultCapsTheLeafAndRoot() throws IOException {
    assertThat(explain("fair-hidden-cap", "queue_max"))
        .contains(
            "8,192 MiB",
            "10,240 MiB",
            "queueMaxResourcesDefault",
            "fair-scheduler.xml:3",
            "alone changes nothing",
            "95%");
    assertThat(advise("fair-hidden-cap").at("/advice/0/xml").asText())
        .contains("<queueMaxResourcesDefault>10240 mb");
  }
}
