package headroom.conformance;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import headroom.conformance.referee.Referee;
import headroom.planner.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs one scenario on Hadoop and on Headroom. */
public final class SideBySide {
  /** The folders, beside the scenario, that take Hadoop's tables and Headroom's. */
  public static final String EXPECTED = "expected";

  public static final String ACTUAL = "actual";

  private SideBySide() {}

  /** Returns the first row that differs in each table; nothing if all are identical. */
  public static List<String> differences(Path scenario) throws IOException {
    Referee.run(scenario, scenario.resolveSibling(EXPECTED), Referee.Heartbeats.SKIP_IDLE);
    return differencesFromKept(scenario);
  }

  /** Returns the rows of a table, each by the names of its columns. */
  public static List<Map<String, String>> rows(Path table) throws IOException {
    try (MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(table.toFile())) {
      return rows.readAll();
    }
  }

  /** Returns whether an earlier run has left all of Hadoop's tables beside the scenario. */
  static boolean isKept(Path scenario) {
    return TableComparison.TABLES.stream()
        .allMatch(table -> Files.exists(scenario.resolveSibling(EXPECTED).resolve(table)));
  }

  /** Runs Headroom alone, and compares with the tables that Hadoop has left. */
  static List<String> differencesFromKept(Path scenario) throws IOException {
    Path expected = scenario.resolveSibling(EXPECTED);
    Path actual = scenario.resolveSibling(ACTUAL);
    Study.load(scenario).tablesOnly().run(actual);
    return TableComparison.differences(expected, actual, TableComparison.TABLES);
  }
}
