package headroom.traces.importers.text;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.traces.importers.ImportLimits;
import java.util.List;
import java.util.stream.IntStream;

/** One row of a table. Its cells have no white space around them. */
public record Row(List<String> cells, Location location) {
  /** Returns a cell, which is empty beyond the end of the row. */
  public String text(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  public Setting setting(int column, String name) {
    return new Setting(name, text(column), location);
  }

  /** Returns a number that a program wrote: at most one decimal mark, a point or a comma. */
  public double number(int column, String name) {
    if (text(column).isEmpty()) {
      throw new InputException(
          location,
          "column " + (column + 1) + " (" + name + ") is empty or missing",
          "complete the row, or remove it");
    }
    return Numerals.plain(setting(column, name));
  }

  /** Returns a time that is written in seconds. */
  public long secondsAsMs(int column, String name) {
    return ImportLimits.timeMs(number(column, name) * 1000, location);
  }

  /** Returns whether all the columns from the first to the last hold numbers. */
  public boolean hasNumbers(int first, int last) {
    return IntStream.rangeClosed(first, last).allMatch(column -> Numerals.isNumber(text(column)));
  }
}
