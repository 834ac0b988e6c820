package headroom.traces.importers;

import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import headroom.engine.input.InputException;
import headroom.traces.io.FileFaults;
import headroom.traces.io.TextInput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyInputStream;

/** Undoes gzip, zstd, and the framings of LZ4, Snappy and LZF that Spark writes. */
final class Decompression extends InputStream {
  private static final int MAGIC_BYTES = 8;

  private final InputStream in;
  private final String name;
  private final boolean mayBeCut;
  private boolean cut;

  private Decompression(InputStream in, String name, boolean mayBeCut) {
    this.in = in;
    this.name = name;
    this.mayBeCut = mayBeCut;
  }

  /** Opens a stream. If it may be cut short, it ends where it can no longer be decompressed. */
  static InputStream open(InputStream raw, String name, boolean mayBeCut) {
    try {
      return new Decompression(decompressed(new BufferedInputStream(raw), name), name, mayBeCut);
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }

  private static InputStream decompressed(InputStream in, String name) throws IOException {
    in.mark(MAGIC_BYTES);
    String magic = new String(in.readNBytes(MAGIC_BYTES), StandardCharsets.ISO_8859_1);
    in.reset();
    if (magic.equals("LZ4Block")) {
      return LZ4BlockInputStream.newBuilder()
          .withDecompressor(LZ4Factory.safeInstance().safeDecompressor())
          .withStopOnEmptyBlock(false)
          .build(in);
    }
    if (magic.equals("\u0082SNAPPY\0")) {
      return new SnappyInputStream(in);
    }
    if (magic.startsWith("ZV\0") || magic.startsWith("ZV\1")) {
      return new LZFInputStream(ChunkDecoderFactory.safeInstance(), in);
    }
    return TextInput.bytes(in, name);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    try {
      return cut ? -1 : in.read(buffer, offset, length);
    } catch (IOException | RuntimeException | SnappyError e) {
      // The codecs report damage with unchecked exceptions too.
      if (!mayBeCut) {
        throw e instanceof InputException known
            ? known
            : FileFaults.unreadable(name, new IOException("it cannot be decompressed", e));
      }
      cut = true;
      return -1;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
