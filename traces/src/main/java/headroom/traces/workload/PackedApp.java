package headroom.traces.workload;

import com.github.luben.zstd.Zstd;
import headroom.engine.spec.AppSpec;
import java.nio.ByteBuffer;

/** An application that is kept for later in a fraction of the memory. */
public final class PackedApp {
  private static final int FASTEST_LEVEL = 1;

  private final byte[] compressed;
  private final int length;

  public PackedApp(AppSpec app) {
    ByteBuffer fields = new AppEncoder().encode(app);
    length = fields.position();
    byte[] bytes = new byte[length];
    fields.get(0, bytes);
    compressed = Zstd.compress(bytes, FASTEST_LEVEL);
  }

  public AppSpec unpack() {
    return new AppDecoder().decode(ByteBuffer.wrap(Zstd.decompress(compressed, length)));
  }
}
