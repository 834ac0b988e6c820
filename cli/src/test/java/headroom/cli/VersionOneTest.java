package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 1.0.0 read and wrote stays good. Later releases may add columns and figures. */
class VersionOneTest {
  private static final Path FROZEN = Path.of("src/test/resources/version-1");

  @TempDir Path out;

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "mesos"})
  void itsInputsGiveItsResults(String name) throws IOException {
    Path saved = FROZEN.resolve(name).resolve("results");

    headroom("run", FROZEN.resolve(name), "--out", out, "--tables-only").done();
    assertThat(rows(out.resolve("apps.csv"))).hasSameSizeAs(rows(saved.resolve("apps.csv")));
    if (Files.exists(FROZEN.resolve(name).resolve("grown-workload.jsonl"))) {
      Study.load(FROZEN.resolve(name))
          .set("growth", 1)
          .set("workload", "grown-workload.jsonl")
          .tablesOnly()
          .run(out);
    }

    String[] tables = saved.toFile().list((folder, file) -> file.endsWith(".csv"));
    assertThat(tables)
        .contains("apps.csv", "containers.csv", "queues.csv", "users.csv", "waits.csv");
    for (String table : tables) {
      List<Map<String, String>> then = rows(saved.resolve(table));
      List<Map<String, String>> now = rows(out.resolve(table));
      assertThat(now).as(table).hasSameSizeAs(then);
      for (int row = 0; row < then.size(); row++) {
        assertThat(now.get(row))
            .as("%s, row %d", table, row + 1)
            .containsAllEntriesOf(then.get(row));
      }
    }
    assertThat(Study.readSummary(out).cluster().values())
        .containsAllEntriesOf(Study.readSummary(saved).cluster().values());
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "mesos"})
  void itsResultsAreExplained(String name) {
    assertThat(
            headroom("explain", FROZEN.resolve(name).resolve("results"), "--app", "load")
                .done()
                .out())
        .contains("load", "Why:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"workload.jsonl", "capacity/scenario.yaml", "fair/results/summary.json"})
  void aNewerVersionIsRefused(String file) throws IOException {
    Path newer = out.resolve(Path.of(file).getFileName());
    Files.writeString(
        newer,
        Files.readString(FROZEN.resolve(file)).replaceFirst("(format_version\"? ?: )1", "$19"));

    Shell refusal =
        switch (newer.getFileName().toString()) {
          case "summary.json" -> headroom("explain", out);
          case "scenario.yaml" -> headroom("run", newer, "--out", out.resolve("out"));
          default ->
              headroom(
                  "run",
                  FROZEN.resolve("fair"),
                  "--set",
                  "workload=" + newer,
                  "--out",
                  out.resolve("out"));
        };

    assertThat(refusal.status()).isEqualTo(2);
    assertThat(refusal.err()).contains(newer.getFileName().toString(), "newer");
  }
}
