package headroom.acceptance;

import static headroom.acceptance.Installation.HOME;
import static headroom.acceptance.Installation.PROJECT;
import static headroom.acceptance.Installation.shell;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleProjectsIT {
  @TempDir Path folder;

  @Test
  void theAssetCalculatorDividesANodeUnlikeBothBuiltInOnes() throws IOException {
    Installation.linkInto(folder);
    Files.copy(
        PROJECT.resolve("examples/plugin/target/asset-calculator.jar"),
        folder.resolve("asset.jar"));

    shell(
        folder,
        "./headroom compare examples/plugin/scenario.yaml --plugins asset.jar --vary calculator=default,dominant,asset --tables-only --out out");

    // Of 120 GiB, root.cache has C and root.compute the rest, R, with 1.5 R vcores.
    assertThat(cacheGib("default")).isEqualTo(60); // C = R
    assertThat(cacheGib("dominant")).isEqualTo(72); // C = 1.5 R
    assertThat(cacheGib("asset")).isEqualTo(80); // C + C / 4 = R + 1.5 R
  }

  @Test
  void aProgramOfItsOwnRunsSimulations() {
    String table =
        shell(
            PROJECT,
            "java -cp 'examples/library/target/size-table.jar:"
                + HOME
                + "/lib/*' example.sizes.SizeTable");

    List<Integer> seconds =
        table.lines().map(line -> Integer.valueOf(line.replaceAll(".*: | s", ""))).toList();
    assertThat(seconds)
        .hasSize(3)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(seconds.get(2)).as("no job is shorter than its tasks").isGreaterThan(120);
  }

  private double cacheGib(String calculator) {
    return Study.readSummary(folder.resolve("out/runs/calculator=" + calculator))
            .queues()
            .get("root.cache")
            .value("peak_used_mb")
        / 1024;
  }
}
