package headroom.traces.workload;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Spelling;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the stages of one application. */
final class StageParser {
  static final List<String> KEYS =
      List.of(
          "name",
          "after",
          "count",
          "duration_ms",
          "durations_ms",
          "memory_mb",
          "vcores",
          "resources",
          "label",
          "delay_ms",
          "cpu",
          "threads",
          "job",
          "pool",
          "reads",
          "warm_up_ms",
          "caches");

  private static final String OWNER = "a stage";

  private final JsonValues values;
  private final Map<String, Integer> positions = new LinkedHashMap<>();
  private int listedValues;

  StageParser(JsonValues values) {
    this.values = values;
  }

  List<StageSpec> readAll() throws IOException {
    values.expectList();
    List<StageSpec> stages = new ArrayList<>();
    long tasks = 0;
    Location at = values.location();
    while (values.nextItem()) {
      StageSpec stage = stage();
      positions.putIfAbsent(stage.name(), stages.size());
      stages.add(stage);
      tasks += stage.durations().count();
      InputLimits.check(stages.size(), InputLimits.APP_STAGES, "stages in one application", at);
      InputLimits.check(tasks, InputLimits.APP_TASKS, "tasks in one application", at);
    }
    return List.copyOf(stages);
  }

  private StageSpec stage() throws IOException {
    values.expectObject(OWNER);
    RequestFields request = new RequestFields();
    String name = null;
    List<Integer> after = List.of();
    Long count = null;
    Long durationMs = null;
    Durations listed = null;
    long delayMs = 0;
    Double cpu = null;
    int threads = CpuUse.ONE_PER_VCORE;
    int job = 0;
    String pool = SparkStage.DEFAULT.pool();
    List<Integer> reads = null;
    long warmUpMs = 0;
    boolean caches = false;
    for (String key = values.nextKey(); key != null; key = values.nextKey()) {
      switch (key) {
        case "name" -> name = values.text();
        case "after" -> after = earlierStages(key);
        case "count" -> count = values.whole(0, InputLimits.APP_TASKS);
        case "duration_ms" -> durationMs = values.timeMs(-InputLimits.TIME_MS);
        case "durations_ms" -> listed = listedDurations();
        case "delay_ms" -> delayMs = values.timeMs(0);
        case "cpu" -> cpu = Amounts.cpuShare(values.setting());
        case "threads" -> threads = (int) values.whole(1, InputLimits.VCORES);
        case "job" -> job = (int) values.whole(0, Integer.MAX_VALUE);
        case "pool" -> pool = values.text();
        case "reads" -> reads = earlierStages(key);
        case "warm_up_ms" -> warmUpMs = values.timeMs(0);
        case "caches" -> caches = values.setting().asBoolean();
        default -> {
          if (!request.read(key, values)) {
            values.skipUnknown(OWNER, KEYS);
          }
        }
      }
    }
    return new StageSpec(
        values.required(name, "name", OWNER),
        reads == null ? after : Stream.concat(after.stream(), reads.stream()).distinct().toList(),
        request.size(values, OWNER),
        request.label,
        durations(listed, count, durationMs),
        delayMs,
        new CpuUse(cpu, threads),
        new SparkStage(job, pool, reads, warmUpMs, caches));
  }

  private Durations durations(
      @Nullable Durations listed, @Nullable Long count, @Nullable Long durationMs) {
    if (listed == null) {
      int tasks = values.required(count, "count", "a stage without \"durations_ms\"").intValue();
      return Durations.uniform(
          tasks,
          tasks == 0 ? 1 : values.required(durationMs, "duration_ms", "a stage with \"count\""));
    }
    if (durationMs != null || (count != null && count != listed.count())) {
      values.warn("a stage has \"durations_ms\", so its \"count\" and \"duration_ms\" are ignored");
    }
    return listed;
  }

  private Durations listedDurations() throws IOException {
    values.expectList();
    LongStream.Builder durationsMs = LongStream.builder();
    while (values.nextItem()) {
      countListedValue();
      durationsMs.add(values.timeMs(-InputLimits.TIME_MS));
    }
    return Durations.of(durationsMs.build().toArray());
  }

  private List<Integer> earlierStages(String key) throws IOException {
    values.expectList();
    List<Integer> after = new ArrayList<>();
    while (values.nextItem()) {
      countListedValue();
      String name = values.text();
      Integer position = positions.get(name);
      if (position == null) {
        throw new InputException(
            values.location(),
            "a stage waits for '" + name + "', which is not an earlier stage",
            positions.isEmpty()
                ? "list each stage after those that it waits for"
                : "in \"" + key + "\", " + Spelling.suggest(name, positions.keySet()));
      }
      after.add(position);
    }
    return List.copyOf(after);
  }

  private void countListedValue() {
    String what = "listed durations and prerequisites in one application";
    InputLimits.check(++listedValues, InputLimits.APP_LISTED_VALUES, what, values.location());
  }
}
