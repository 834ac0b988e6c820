package headroom.planner.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingTest {
  @TempDir Path home;

  private Path earlierResults() throws IOException {
    Path out = Files.createDirectories(home.resolve("out"));
    for (String name : List.of("summary.json", "containers.csv", "notes.txt")) {
      Files.writeString(out.resolve(name), "old");
    }
    return out;
  }

  @Test
  void resultsThatAreNotCommittedLeaveNoTrace() throws IOException {
    Path out = earlierResults();
    try (Staging staging = Staging.of(out)) {
      Files.writeString(staging.folder().resolve("summary.json"), "new");
    }
    assertThat(out.resolve("summary.json")).hasContent("old");
    assertThat(Folders.list(home)).containsExactly(out);
  }

  @Test
  void aCommitReplacesResultsDropsOutdatedOnesAndKeepsTheUsersFiles() throws IOException {
    Path out = earlierResults();
    try (Staging staging = Staging.of(out)) {
      Files.writeString(staging.folder().resolve("summary.json"), "new");
      staging.commit();
    }
    assertThat(Folders.list(out))
        .containsExactly(out.resolve("notes.txt"), out.resolve("summary.json"));
    assertThat(out.resolve("summary.json")).hasContent("new");
  }

  @Test
  void aPlanLeavesTheTablesOfARunWhole() throws IOException {
    Path out = earlierResults();
    try (Staging staging = Staging.of(out)) {
      Files.writeString(staging.folder().resolve("plan.csv"), "new");
      staging.commit();
    }
    assertThat(out.resolve("containers.csv")).hasContent("old");
    assertThat(out.resolve("plan.csv")).hasContent("new");
  }

  @Test
  void whatAKilledProcessLeftIsDeleted() throws IOException {
    Path abandoned = Files.createDirectories(home.resolve(".out.partial-999999999-1"));
    Staging.of(home.resolve("out")).close();
    assertThat(abandoned).doesNotExist();
  }

  @Test
  void aFileIsNoOutputFolder() throws IOException {
    Path file = Files.writeString(home.resolve("file"), "mine");
    assertThatThrownBy(() -> Staging.of(file)).isInstanceOf(InputException.class);
  }
}
