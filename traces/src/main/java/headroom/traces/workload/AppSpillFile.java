package headroom.traces.workload;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.traces.io.FileErrors;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One pass over applications that were set aside in a temporary file, each after its length. */
final class AppSpillFile implements AppStream {
  private static final int ABSENT = -1;
  private static final int BUFFER_BYTES = 1 << 16;

  private final DataInputStream in;
  private ByteBuffer fields = ByteBuffer.allocate(0);
  private final AppDecoder decoder = new AppDecoder();

  AppSpillFile(Path file) {
    var bytes = FileErrors.reading(file.toString(), () -> Files.newInputStream(file));
    in = new DataInputStream(new BufferedInputStream(bytes, BUFFER_BYTES));
  }

  /** Returns a new temporary file that holds the applications. */
  static Path write(List<AppSpec> apps) {
    try {
      Path file = Files.createTempFile("headroom-", ".sort");
      file.toFile().deleteOnExit();
      try (var out =
          new DataOutputStream(
              new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES))) {
        var encoder = new AppEncoder();
        for (AppSpec app : apps) {
          ByteBuffer fields = encoder.encode(app);
          out.writeInt(fields.position());
          out.write(fields.array(), fields.arrayOffset(), fields.position());
        }
        out.writeInt(ABSENT);
      }
      return file;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public @Nullable AppSpec next() {
    try {
      int length = in.readInt();
      if (length == ABSENT) {
        return null;
      }
      fields = length > fields.capacity() ? ByteBuffer.allocate(length) : fields.clear();
      in.readFully(fields.array(), 0, length);
    } catch (IOException e) {
      throw failure(e);
    }
    return decoder.decode(fields);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(in);
  }

  private static InputException failure(IOException cause) {
    return new InputException(
        Location.of(System.getProperty("java.io.tmpdir")),
        "the workload cannot be sorted in this temporary folder: " + cause.getMessage(),
        "make room there, or name another with JAVA_OPTS=-Djava.io.tmpdir=DIR");
  }
}
