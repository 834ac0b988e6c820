package headroom.traces.importers.text;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.TraceFile;
import headroom.traces.io.FileFaults;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a file. Unlike a BufferedReader, it refuses a line before that fills the memory. */
public final class Lines implements AutoCloseable {
  private final TraceFile file;
  private final Reader text;
  private final char[] buffer = new char[1 << 15];
  private final StringBuilder line = new StringBuilder();
  private int position;
  private int filled;
  private int number;
  private boolean afterReturn;

  public Lines(TraceFile file) {
    this.file = file;
    text = file.text();
  }

  /** Returns the number of the last line that is not blank, however long the lines are. */
  static int lastFilled(TraceFile file) {
    try (Lines lines = new Lines(file)) {
      int last = 0;
      for (int c, current = 1; (c = lines.read()) >= 0; current += c == '\n' ? 1 : 0) {
        last = c > ' ' ? current : last;
      }
      return last;
    }
  }

  /** Returns the next line without its end, or null after the last. */
  public @Nullable String next() {
    line.setLength(0);
    number++;
    int c;
    while ((c = read()) >= 0 && c != '\n') {
      int start = position - 1;
      while (position < filled && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      line.append(buffer, start, position - start);
      if (line.length() > ImportLimits.LINE_CHARS) {
        throw new InputException(
            location(),
            "this line is longer than " + ImportLimits.LINE_CHARS + " characters",
            "check that this is a trace");
      }
    }
    return c < 0 && line.isEmpty() ? null : line.toString();
  }

  /** Returns where the line that was last returned is. */
  public Location location() {
    return file.at(number);
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw FileFaults.unreadable(file.name(), e);
    }
  }

  /** Returns the next character, with every kind of line end as one line feed. */
  private int read() {
    while (position < filled || refill()) {
      char c = buffer[position++];
      boolean secondHalf = afterReturn && c == '\n';
      afterReturn = c == '\r';
      if (!secondHalf) {
        return afterReturn ? '\n' : c;
      }
    }
    return -1;
  }

  private boolean refill() {
    try {
      position = 0;
      filled = Math.max(0, text.read(buffer));
      return filled > 0;
    } catch (IOException e) {
      throw FileFaults.unreadable(file.name(), e);
    }
  }
}
