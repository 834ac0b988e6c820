package headroom.conformance.referee.replay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A table held in memory, so that the disk stays out of the timed part of a run. */
final class Csv {
  private final StringBuilder text = new StringBuilder();

  Csv(String header) {
    text.append(header).append('\n');
  }

  /** A null cell is left blank. */
  void row(@Nullable Object... cells) {
    for (Object cell : cells) {
      if (cell instanceof String s && (s.contains(",") || s.contains("\"") || s.contains("\n"))) {
        text.append('"').append(s.replace("\"", "\"\"")).append('"');
      } else if (cell != null) {
        text.append(cell);
      }
      text.append(',');
    }
    text.setCharAt(text.length() - 1, '\n');
  }

  void write(Path file) throws IOException {
    Files.writeString(file, text);
  }
}
