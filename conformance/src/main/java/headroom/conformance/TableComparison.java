package headroom.conformance;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Compares result tables row by row, in the columns that the expected table has. */
public final class TableComparison {
  /** The tables that the referee writes. */
  public static final List<String> TABLES =
      List.of("containers.csv", "apps.csv", "queues.csv", "users.csv");

  private static final CsvMapper CSV =
      CsvMapper.builder().enable(CsvParser.Feature.WRAP_AS_ARRAY).build();

  private TableComparison() {}

  /** Returns the first row that differs in each of some tables; nothing if all are identical. */
  public static List<String> differences(Path expected, Path actual, List<String> tables)
      throws IOException {
    List<String> differences = new ArrayList<>();
    for (String table : tables) {
      try (MappingIterator<String[]> wanted = rows(expected.resolve(table));
          MappingIterator<String[]> got = rows(actual.resolve(table))) {
        firstDifference(wanted, got).ifPresent(text -> differences.add(table + " " + text));
      }
    }
    return differences;
  }

  private static MappingIterator<String[]> rows(Path table) throws IOException {
    return CSV.readerFor(String[].class).readValues(table.toFile());
  }

  private static Optional<String> firstDifference(
      Iterator<String[]> wanted, Iterator<String[]> got) {
    String[] columns = wanted.next();
    List<String> header = got.hasNext() ? List.of(got.next()) : List.of();
    List<String> missing =
        Arrays.stream(columns).filter(column -> !header.contains(column)).toList();
    if (!missing.isEmpty()) {
      return Optional.of("lacks the columns " + missing);
    }
    int[] places = Arrays.stream(columns).mapToInt(header::indexOf).toArray();
    String[] previous = columns;
    for (long line = 2; wanted.hasNext() || got.hasNext(); line++) {
      String[] expected = wanted.hasNext() ? wanted.next() : new String[0];
      String[] actual = got.hasNext() ? cut(got.next(), places) : new String[0];
      if (!Arrays.equals(expected, actual)) {
        return Optional.of(
            "differs at line "
                + line
                + show("", columns)
                + (line > 2 ? show("both", previous) : "")
                + show("Hadoop", expected)
                + show("Headroom", actual));
      }
      previous = expected;
    }
    return Optional.empty();
  }

  private static String[] cut(String[] row, int[] places) {
    String[] cells = new String[places.length];
    Arrays.setAll(cells, column -> places[column] < row.length ? row[places[column]] : "(missing)");
    return cells;
  }

  private static String show(String side, String[] cells) {
    return "\n  %-9s%s"
        .formatted(side, cells.length == 0 ? "(no more rows)" : String.join(",", cells));
  }
}
