package headroom.reports.format;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A CSV file being written: add cells, then call {@link #endRow}. */
public final class CsvWriter extends CsvBuffer implements AutoCloseable {
  private static final int FLUSH_BYTES = 1 << 16;

  private final OutputStream out;

  /** Creates or replaces the file, and writes its header. */
  public CsvWriter(Path file, List<String> columns) {
    try {
      out = Files.newOutputStream(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (String column : columns) {
      text(column);
    }
    endRow();
  }

  @Override
  public void endRow() {
    super.endRow();
    flushIfFull();
  }

  /** Adds whole rows that another buffer has encoded. */
  public void appendRows(byte[] encoded, int from, int count) {
    append(encoded, from, count);
    flushIfFull();
  }

  @Override
  public void close() {
    try (out) {
      flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void flushIfFull() {
    if (length() >= FLUSH_BYTES) {
      try {
        flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void flush() throws IOException {
    int count = length();
    clear();
    if (count > 0) {
      out.write(bytes(), 0, count);
    }
  }
}
