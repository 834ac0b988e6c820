package headroom.cli;

import static headroom.cli.SmallCluster.CAPACITY;
import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthKeysTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "mesos"})
  void aQueueOrAUserGrowsAlone(String scheduler) throws IOException {
    SmallCluster cluster = cluster().set("scheduler", scheduler).set("job-growth.user.user-etl", 2);

    cluster.run("run", "--set", "growth.root.ml=3").done();

    assertThat(Shell.rows(cluster.out().resolve("apps.csv")))
        .extracting(app -> app.get("app"))
        .containsExactlyInAnyOrder("load", "train", "train~2", "train~3");
    assertThat(
            Shell.rows(cluster.out().resolve("containers.csv")).stream()
                .filter(
                    row -> "s0".equals(row.get("stage")) && "finished".equals(row.get("outcome")))
                .collect(Collectors.groupingBy(row -> row.get("app"), Collectors.counting())))
        .containsEntry("load", 8L)
        .containsEntry("train~3", 2L);
  }

  @Test
  void aQueueIsTheOneThatTheRulesChooseAndAUsersFactorWins() throws IOException {
    SmallCluster cluster = cluster().submit("mapped", 0, "default", tasks(1, 1, 5));
    cluster.set(CAPACITY + "queue-mappings", "u:user-default:ml");

    cluster.run("run", "--set", "growth.ml=2", "--set", "growth.user.user-ml=1").done();

    assertThat(Shell.rows(cluster.out().resolve("apps.csv")))
        .extracting(app -> app.get("app"))
        .containsExactlyInAnyOrder("load", "train", "mapped", "mapped~2");
  }

  @Test
  void aKeyMayStandAtTheTopOfTheScenario() throws IOException {
    Path scenario = cluster().write();
    Files.writeString(scenario, "growth.root.ml: 2\n" + Files.readString(scenario));

    assertThat(Study.load(scenario).run().cluster().applications()).isEqualTo(3);
    assertThat(Study.load(scenario).set("growth.root.ml", 4).run().cluster().applications())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "growth.root.mll=2|did you mean 'root.ml'?",
        "job-growth.user.user-m=2|did you mean 'user-ml'?",
        "growth.user-ml=2|write growth.user.user-ml",
        "growht.root.ml=2|growth",
        "growth.root.ml=0|is out of range"
      })
  void aMistakeIsRefused(String override, String message) throws IOException {
    Shell run = cluster().run("run", "--set", override);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  private SmallCluster cluster() {
    return new SmallCluster(folder)
        .submit("load", 0, "etl", tasks(4, 1, 30))
        .submit("train", 0, "ml", tasks(2, 1, 30));
  }
}
