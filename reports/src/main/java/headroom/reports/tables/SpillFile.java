package headroom.reports.tables;

import headroom.reports.format.CsvBuffer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Blocks of bytes parked on disk. The file is made when first needed, and deleted on closing. */
final class SpillFile implements AutoCloseable {
  /** Where some bytes lie. */
  record Block(long position, int length) {}

  private final Path path;
  private @Nullable RandomAccessFile file;
  private long end;

  SpillFile(Path path) {
    this.path = path;
  }

  /** Parks the content of a buffer, and clears it. */
  Block drain(CsvBuffer buffer) {
    var block = new Block(end, buffer.length());
    try {
      at(end).write(buffer.bytes(), 0, block.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    end += block.length();
    buffer.clear();
    return block;
  }

  void read(Block block, byte[] into, int offset) {
    try {
      at(block.position()).readFully(into, offset, block.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RandomAccessFile at(long position) throws IOException {
    if (file == null) {
      file = new RandomAccessFile(path.toFile(), "rw");
    }
    file.seek(position);
    return file;
  }
}
