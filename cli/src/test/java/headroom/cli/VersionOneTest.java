package headroom.cli;

import static headroom.cli.Shell.headroom;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of format version 1 keep their meaning. Columns may be added, but not changed. */
class VersionOneTest {
  private static final Path INPUTS = Path.of("src", "test", "resources", "version-1");
  private static final Path RESULTS = INPUTS.resolve("results");

  @TempDir Path out;

  @Test
  void theInputsStillGiveTheResults() throws IOException {
    headroom("run", INPUTS.resolve("scenario.yaml"), "--tables-only", "--out", out).done();
    for (String table : List.of("apps.csv", "containers.csv", "queues.csv", "users.csv")) {
      List<Map<String, String>> frozen = Shell.rows(RESULTS.resolve(table));
      assertThat(Shell.rows(out.resolve(table)))
          .as(table)
          .isNotEmpty()
          .zipSatisfy(frozen, (now, then) -> assertThat(now).containsAllEntriesOf(then));
    }
  }

  @Test
  void theResultsAreStillExplained() {
    assertThat(headroom("explain", RESULTS, "--app", "etl-1").done().out())
        .contains("cluster_full", "root.etl");
  }
}
