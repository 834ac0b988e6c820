package headroom.traces.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.FileErrors;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One pass over applications that were set aside in a temporary file. Each is stored as its length
 * and its fields in binary, since JSON took a third of a large import's time.
 */
final class AppSpillFile implements AppStream {
  private static final int ABSENT = -1;
  private static final int BUFFER_BYTES = 1 << 16;

  private final DataInputStream in;
  private ByteBuffer fields = ByteBuffer.allocate(0);
  private Map<String, String> conf = Map.of();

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
        var encoder = new SpillEncoder();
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
    return new AppSpec(
        text(),
        fields.getLong(),
        text(),
        text(),
        flag() ? fields.getInt() : null,
        new MasterSpec(size(), optionalText(), fields.getLong()),
        stages(),
        optionalText(),
        conf(),
        optionalText(),
        flag() ? new Recorded(fields.getLong(), fields.getLong()) : null,
        new Location(text(), fields.getInt()));
  }

  private List<StageSpec> stages() {
    var stages = new StageSpec[fields.getInt()];
    Arrays.setAll(
        stages,
        i ->
            new StageSpec(
                text(),
                positions(),
                size(),
                optionalText(),
                durations(),
                fields.getLong(),
                cpu(),
                spark()));
    return List.of(stages);
  }

  private CpuUse cpu() {
    return new CpuUse(flag() ? fields.getDouble() : null, fields.getInt());
  }

  private SparkStage spark() {
    return flag()
        ? new SparkStage(
            fields.getInt(), text(), flag() ? positions() : null, fields.getLong(), flag())
        : SparkStage.DEFAULT;
  }

  private List<Integer> positions() {
    var positions = new Integer[fields.getInt()];
    Arrays.setAll(positions, i -> fields.getInt());
    return List.of(positions);
  }

  private Durations durations() {
    int count = fields.getInt();
    if (flag()) {
      return Durations.uniform(count, fields.getLong());
    }
    long[] durationsMs = new long[count];
    Arrays.setAll(durationsMs, task -> fields.getLong());
    return Durations.of(durationsMs);
  }

  private Size size() {
    return new Size(fields.getLong(), fields.getLong(), map(() -> fields.getLong()));
  }

  private Map<String, String> conf() {
    if (flag()) {
      conf = map(this::text);
    }
    return conf;
  }

  private <V> Map<String, V> map(Supplier<V> value) {
    Map<String, V> map = new TreeMap<>();
    for (int left = fields.getInt(); left > 0; left--) {
      map.put(text(), value.get());
    }
    return Collections.unmodifiableMap(map);
  }

  private @Nullable String optionalText() {
    return flag() ? text() : null;
  }

  private String text() {
    int length = fields.getInt();
    int start = fields.position();
    fields.position(start + length);
    return new String(fields.array(), start, length, UTF_8);
  }

  private boolean flag() {
    return fields.get() != 0;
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

  /** Writes the fields in the order of their records. */
  private static final class SpillEncoder {
    private ByteBuffer fields = ByteBuffer.allocate(BUFFER_BYTES);
    private Map<String, String> conf = Map.of();

    ByteBuffer encode(AppSpec app) {
      while (true) {
        try {
          put(app);
          conf = app.conf();
          return fields;
        } catch (BufferOverflowException tooSmall) {
          fields = ByteBuffer.allocate(2 * fields.capacity());
        }
      }
    }

    private void put(AppSpec app) {
      fields.clear();
      put(app.id());
      fields.putLong(app.submitMs());
      put(app.queue());
      put(app.user());
      putOptional(app.priority(), fields::putInt);
      put(app.master().size());
      putOptional(app.master().label(), this::put);
      fields.putLong(app.master().minDurationMs()).putInt(app.stages().size());
      app.stages().forEach(this::put);
      putOptional(app.framework(), this::put);
      // Most applications of an import have the same marks as the one before.
      putOptional(app.conf().equals(conf) ? null : app.conf(), changed -> put(changed, this::put));
      putOptional(app.reservation(), this::put);
      putOptional(app.recorded(), ran -> fields.putLong(ran.startMs()).putLong(ran.finishMs()));
      put(app.location().file());
      fields.putInt(app.location().line());
    }

    private void put(StageSpec stage) {
      put(stage.name());
      put(stage.after());
      put(stage.size());
      putOptional(stage.label(), this::put);
      Durations tasks = stage.durations();
      fields.putInt(tasks.count());
      putFlag(tasks.isUniform());
      for (int task = 0; task < (tasks.isUniform() ? 1 : tasks.count()); task++) {
        fields.putLong(tasks.ms(task));
      }
      fields.putLong(stage.delayMs());
      putOptional(stage.cpu().share(), fields::putDouble);
      fields.putInt(stage.cpu().threads());
      putOptional(stage.spark().equals(SparkStage.DEFAULT) ? null : stage.spark(), this::put);
    }

    private void put(SparkStage spark) {
      fields.putInt(spark.job());
      put(spark.pool());
      putOptional(spark.reads(), this::put);
      fields.putLong(spark.warmUpMs());
      putFlag(spark.caches());
    }

    private void put(List<Integer> positions) {
      fields.putInt(positions.size());
      positions.forEach(fields::putInt);
    }

    private void put(Size size) {
      fields.putLong(size.memoryMb()).putLong(size.milliVcores());
      put(size.milliOthers(), fields::putLong);
    }

    private <V> void put(Map<String, V> map, Consumer<V> putValue) {
      fields.putInt(map.size());
      for (Map.Entry<String, V> entry : map.entrySet()) {
        put(entry.getKey());
        putValue.accept(entry.getValue());
      }
    }

    private void put(String text) {
      byte[] bytes = text.getBytes(UTF_8);
      fields.putInt(bytes.length).put(bytes);
    }

    private <T> void putOptional(@Nullable T value, Consumer<T> putValue) {
      putFlag(value != null);
      if (value != null) {
        putValue.accept(value);
      }
    }

    private void putFlag(boolean flag) {
      fields.put((byte) (flag ? 1 : 0));
    }
  }
}
