package headroom.reports.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One row of a table that a {@link CsvWriter} wrote, by column name. It is valid only during the
 * call that it is passed to.
 */
public final class ResultRow {
  private final Path file;
  private final Map<String, Integer> indexByColumn = new HashMap<>();
  private final List<String> cells = new ArrayList<>();
  private int line;

  private ResultRow(Path file) {
    this.file = file;
  }

  /** Passes each row after the header to {@code action}. */
  public static void forEach(Path file, Consumer<ResultRow> action) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = new CsvFactory().createParser(in)) {
      new ResultRow(file).readAll(parser, action);
    } catch (IOException e) {
      throw ResultFileErrors.unreadable(file, e);
    }
  }

  /**
   * Does the same for the rows whose first cell is one of some texts. The others are not parsed,
   * which is most of the time that a large table takes.
   */
  public static void forEachOf(Path file, Set<String> firstCells, Consumer<ResultRow> action) {
    List<String> starts = firstCells.stream().map(ResultRow::startOfLine).toList();
    var kept = new StringBuilder();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      boolean keeps = true;
      boolean inQuotes = false;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!inQuotes && !kept.isEmpty()) {
          keeps = startsWithAny(line, starts);
        }
        if (keeps) {
          kept.append(line).append('\n');
        }
        for (int at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
          inQuotes = !inQuotes;
        }
      }
      try (JsonParser parser = new CsvFactory().createParser(kept.toString())) {
        new ResultRow(file).readAll(parser, action);
      }
    } catch (IOException e) {
      throw ResultFileErrors.unreadable(file, e);
    }
  }

  private static String startOfLine(String firstCell) {
    String encoded = new String(new CsvBuffer().text(firstCell).take(), StandardCharsets.UTF_8);
    return encoded.lines().findFirst().orElse("");
  }

  private static boolean startsWithAny(String line, List<String> starts) {
    for (String start : starts) {
      if (line.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the table has this column and the cell is not blank. */
  public boolean has(String column) {
    return indexByColumn.containsKey(column) && !cell(column).isEmpty();
  }

  /** Returns text as it was given to {@link CsvBuffer#text}. */
  public String text(String column) {
    String cell = cell(column);
    return !cell.isEmpty() && cell.charAt(0) == CsvBuffer.TEXT_MARK ? cell.substring(1) : cell;
  }

  /** Returns a number; NaN if the cell is blank. */
  public double number(String column) {
    String cell = cell(column);
    try {
      return switch (cell) {
        case "" -> Double.NaN;
        case CsvBuffer.INFINITY -> Double.POSITIVE_INFINITY;
        default -> Double.parseDouble(cell);
      };
    } catch (NumberFormatException e) {
      throw ResultFileErrors.at(file, line, column + " is not a number");
    }
  }

  /** Returns a number that is never blank, rounded to a whole one. */
  public long whole(String column) {
    return Math.round(number(column));
  }

  /** Returns the constant that is written as its name in lower case. */
  public <E extends Enum<E>> E constant(Class<E> type, String column) {
    try {
      return JsonFile.constant(type, cell(column));
    } catch (IllegalArgumentException e) {
      throw ResultFileErrors.at(file, line, "the " + column + " " + e.getMessage());
    }
  }

  private void readAll(JsonParser parser, Consumer<ResultRow> action) throws IOException {
    if (!readRow(parser)) {
      throw ResultFileErrors.at(file, 0, "it is empty");
    }
    int width = cells.size();
    for (int index = 0; index < width; index++) {
      indexByColumn.put(cells.get(index), index);
    }
    while (readRow(parser)) {
      if (cells.size() != width) {
        throw ResultFileErrors.at(
            file, line, "the row has " + cells.size() + " cells instead of " + width);
      }
      action.accept(this);
    }
  }

  private boolean readRow(JsonParser parser) throws IOException {
    cells.clear();
    line++;
    if (parser.nextToken() == null) {
      return false;
    }
    while (parser.nextToken() == JsonToken.VALUE_STRING) {
      cells.add(parser.getText());
    }
    return true;
  }

  private String cell(String column) {
    Integer index = indexByColumn.get(column);
    if (index == null) {
      throw ResultFileErrors.at(file, 1, "the column " + column + " is missing");
    }
    return cells.get(index);
  }
}
