package headroom.traces.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes applications' fields in binary, since JSON took a third of a large import's time. */
final class AppEncoder {
  private static final int FIRST_BYTES = 1 << 13;

  private ByteBuffer fields = ByteBuffer.allocate(FIRST_BYTES);
  private Map<String, String> conf = Map.of();

  /** Returns a buffer that holds the application up to its position, until the next call. */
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
    fields.putInt(app.location().line()).putInt(app.after().size());
    app.after().forEach(this::put);
    putOptional(app.deadlineMs(), fields::putLong);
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
