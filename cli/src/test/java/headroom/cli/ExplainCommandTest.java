package headroom.cli;

import static headroom.cli.Shell.headroom;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  @TempDir Path out;

  @BeforeEach
  void run() {
    headroom(
            "run",
            Shell.EXAMPLES.resolve("quickstart"),
            "--set",
            "until=1h",
            "--tables-only",
            "--out",
            out)
        .done();
  }

  @Test
  void aCapOnAssignmentsIsToldFromThePaceOfHeartbeats() {
    assertThat(headroom("explain", out).done().out())
        .containsOnlyOnce("pace: the pace of heartbeats")
        .containsOnlyOnce("pace: the limit on assignments in one heartbeat");
  }

  @Test
  void anUnknownCauseIsReportedWithItsLine() throws IOException {
    Path waits = out.resolve("waits.csv");
    Files.writeString(waits, Files.readAllLines(waits).get(0) + "\na,root.etl,ana,weather,,,1\n");
    Shell shell = headroom("explain", out);
    assertThat(shell.status()).isEqualTo(2);
    assertThat(shell.err()).contains("waits.csv:2", "the cause 'weather' is unknown");
  }
}
