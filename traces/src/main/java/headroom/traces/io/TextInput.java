package headroom.traces.io;

import com.github.luben.zstd.ZstdInputStream;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * Opens a user's file. Compression and encoding are recognised by the first bytes, never by the
 * name. The streams that it returns throw {@link InputException} if the file turns out damaged.
 */
public final class TextInput {
  private static final int MAGIC_BYTES = 4;

  private TextInput() {}

  /** Opens a file's bytes, with gzip or zstd undone. */
  public static InputStream bytes(Path file) {
    return bytes(raw(file, file.toString()), file.toString());
  }

  /** Undoes gzip or zstd, if the stream has either. Errors call it {@code name}. */
  public static InputStream bytes(InputStream raw, String name) {
    PushbackInputStream in = new PushbackInputStream(new Guarded(raw, name), MAGIC_BYTES);
    try {
      byte[] head = peek(in);
      if (startsWith(head, 0x1f, 0x8b)) {
        return new Guarded(Codecs.gzip(in), name);
      }
      return startsWith(head, 0x28, 0xb5, 0x2f, 0xfd) ? new Guarded(Codecs.zstd(in), name) : in;
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }

  /** Opens a file as text, without its byte order mark. */
  public static BufferedReader text(Path file) {
    return text(raw(file, file.toString()), file.toString());
  }

  /** Reads a stream, compressed or not, as UTF-8, UTF-16 or Windows-1252. */
  public static BufferedReader text(InputStream raw, String name) {
    PushbackInputStream in = new PushbackInputStream(bytes(raw, name), MAGIC_BYTES);
    try {
      BufferedReader text = new BufferedReader(new LenientReader(in, charset(peek(in))));
      text.mark(1);
      if (text.read() != '\uFEFF') {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }

  /** Opens a file's bytes as they are stored. */
  public static InputStream raw(Path file, String name) {
    if (Files.isDirectory(file)) {
      throw new InputException(
          Location.of(name), "this is a folder, not a file", "name a file in it");
    }
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }

  private static Charset charset(byte[] head) {
    if (head.length < 2) {
      return StandardCharsets.UTF_8;
    }
    // Without a mark, UTF-16 shows by the zero half of its first character.
    if (startsWith(head, 0xff, 0xfe) || (head[0] != 0 && head[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    return startsWith(head, 0xfe, 0xff) || (head[0] == 0 && head[1] != 0)
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }

  private static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(MAGIC_BYTES);
    in.unread(head);
    return head;
  }

  private static boolean startsWith(byte[] head, int... magic) {
    for (int i = 0; i < magic.length; i++) {
      if (i >= head.length || head[i] != (byte) magic[i]) {
        return false;
      }
    }
    return true;
  }

  /** A class of its own, so that a plain file loads no codec. */
  private static final class Codecs {
    static InputStream gzip(InputStream in) throws IOException {
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    }

    static InputStream zstd(InputStream in) throws IOException {
      return new ZstdInputStream(in);
    }
  }

  /** Turns faults of reading into input errors. */
  private static final class Guarded extends InputStream {
    private final InputStream in;
    private final String name;

    Guarded(InputStream in, String name) {
      this.in = in;
      this.name = name;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        return in.read(buffer, offset, length);
      } catch (IOException e) {
        throw FileFaults.unreadable(name, e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
