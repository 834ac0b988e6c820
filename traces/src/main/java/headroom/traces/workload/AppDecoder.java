package headroom.traces.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link AppEncoder} wrote, in the same order. */
final class AppDecoder {
  private ByteBuffer fields = ByteBuffer.allocate(0);
  private Map<String, String> conf = Map.of();

  AppSpec decode(ByteBuffer encoded) {
    fields = encoded;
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
        new Location(text(), fields.getInt()),
        texts(),
        flag() ? fields.getLong() : null);
  }

  private List<String> texts() {
    var texts = new String[fields.getInt()];
    Arrays.setAll(texts, i -> text());
    return List.of(texts);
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
}
