package headroom.reports.format;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.reports.MadeUpRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultRowTest {
  @Test
  void rowsAreFoundByTheirFirstCellWhateverTheCellsHold(@TempDir Path folder) {
    Path file = folder.resolve("table.csv");
    try (var table = new CsvWriter(file, List.of("app", "stage"))) {
      table.text("a").text("first").endRow();
      table.text("ab").text("two\na,lines").endRow();
      table.text(MadeUpRun.AWKWARD_NAME).text("\"quoted\"\nand long").endRow();
      table.text("a").text("last").endRow();
    }
    List<String> stages = new ArrayList<>();
    ResultRow.forEachOf(
        file, Set.of("a", MadeUpRun.AWKWARD_NAME), row -> stages.add(row.text("stage")));
    assertThat(stages).containsExactly("first", "\"quoted\"\nand long", "last");
  }
}
