package headroom.cli;

import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Spark application whose tasks used 1 GiB each, of which four do not fit in one executor. */
class BeyondHistoryTest {
  private static final String APP =
      """
      {"format_version":2,"id":"a","submit_ms":0,"queue":"etl","user":"ana","framework":"spark","am":{"memory_mb":1024},\
      "recorded":{"start_ms":0,"finish_ms":245000},\
      "conf":{"spark.executor.memory":"3g","spark.executor.cores":"1","headroom.spark.taskMemoryUsed":"1g"},\
      "stages":[{"name":"s","count":8,"memory_mb":1024,"duration_ms":60000,"cpu":0}]}
      """;
  private static final String WARNING =
      "history cannot tell: Spark tasks get less memory than they used";
  private static final String CROWDED = "spark.executor.cores=4";

  @TempDir Path home;
  private SmallCluster cluster;

  @BeforeEach
  void makeCluster() throws IOException {
    Files.writeString(home.resolve("spark.jsonl"), APP);
    cluster = new SmallCluster(home).set("workload", "spark.jsonl");
  }

  @Test
  void aVariantThatLeavesTheHistoryDoesNotWin() throws IOException {
    String out =
        Shell.headroom(
                "compare",
                cluster.write(),
                "--vary",
                "spark.executor.cores=1,4",
                "--out",
                cluster.out())
            .done()
            .out();
    JsonNode result =
        Shell.headroom(
                "compare",
                cluster.write(),
                "--vary",
                "spark.executor.cores=1,4",
                "--json",
                "--tables-only",
                "--out",
                home.resolve("json"))
            .json();

    assertThat(out)
        .contains(
            "With " + CROWDED + ", the " + WARNING,
            "No winner can be named: " + CROWDED + " is ahead")
        .doesNotContain("wins");
    assertThat(alerts())
        .singleElement()
        .asString()
        .startsWith("With " + CROWDED + ", the " + WARNING);
    assertThat(rows(cluster.out().resolve("comparison.csv")).get(0))
        .containsEntry("beyond_history", "");
    assertThat(result.at("/verdict/winner").isNull()).isTrue();
    assertThat(result.at("/variants/0/beyond_history")).isEmpty();
    assertThat(result.at("/variants/1/beyond_history/0").asText()).contains(WARNING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "backtest", "plan"})
  void theWarningStandsBesideEveryAnswer(String command) throws IOException {
    List<Object> words =
        new ArrayList<>(
            List.of(command, cluster.write(), "--set", CROWDED, "--out", cluster.out()));
    if (command.equals("plan")) {
      words.addAll(List.of("--size", "worker", "--target", "max_runtime<=10m"));
    }

    assertThat(Shell.headroom(words.toArray()).done().out()).contains(WARNING);
    assertThat(alerts()).singleElement().asString().contains(WARNING);
  }

  private List<String> alerts() throws IOException {
    return Pattern.compile("<p class=\"alert\">([^<]*)")
        .matcher(Files.readString(cluster.out().resolve("report.html")))
        .results()
        .map(alert -> alert.group(1))
        .toList();
  }
}
