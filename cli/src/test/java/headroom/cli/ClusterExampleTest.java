package headroom.cli;

import static headroom.cli.Shell.headroom;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterExampleTest {
  private static final Path CLUSTER = Shell.EXAMPLES.resolve("cluster");

  @TempDir Path folder;

  @Test
  void theLogIsThatOfItsSource() throws IOException {
    Path workload = folder.resolve("workload.jsonl");
    Path out = folder.resolve("out");
    headroom("generate", CLUSTER.resolve("source/workload-spec.yaml"), "--out", workload).done();
    headroom(
            "run",
            CLUSTER.resolve("source/scenario.yaml"),
            "--set",
            "workload=" + workload,
            "--tables-only",
            "--out",
            out)
        .done();
    Path made = Files.createDirectories(Path.of("target")).resolve("resourcemanager.log");
    Files.writeString(made, SimulatedLog.of(out));

    try (InputStream kept =
        new GZIPInputStream(Files.newInputStream(CLUSTER.resolve("resourcemanager.log.gz")))) {
      assertThat(made).usingCharset(UTF_8).hasContent(new String(kept.readAllBytes(), UTF_8));
    }
  }
}
