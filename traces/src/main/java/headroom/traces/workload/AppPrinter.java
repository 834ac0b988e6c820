package headroom.traces.workload;

import com.fasterxml.jackson.core.JsonGenerator;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes applications as JSON, leaving out what is at its default. */
final class AppPrinter {
  private final JsonGenerator json;
  private final Optional<ZonedDateTime> origin;
  private boolean isFirst = true;

  AppPrinter(JsonGenerator json, Optional<ZonedDateTime> origin) {
    this.json = json;
    this.origin = origin;
  }

  /** The first also carries what holds for the whole workload. */
  void write(AppSpec app) throws IOException {
    json.writeStartObject();
    if (isFirst) {
      isFirst = false;
      json.writeNumberField("format_version", InputLimits.WORKLOAD_VERSION);
      optionalText(
          "origin", origin.map(DateTimeFormatter.ISO_ZONED_DATE_TIME::format).orElse(null));
    }
    json.writeStringField("id", app.id());
    json.writeNumberField("submit_ms", app.submitMs());
    if (!app.after().isEmpty()) {
      json.writeFieldName("after");
      json.writeArray(app.after().toArray(String[]::new), 0, app.after().size());
    }
    if (app.deadlineMs() != null) {
      json.writeNumberField("deadline_ms", app.deadlineMs());
    }
    json.writeStringField("queue", app.queue());
    json.writeStringField("user", app.user());
    if (app.priority() != null) {
      json.writeNumberField("priority", app.priority());
    }
    optionalText("reservation", app.reservation());
    optionalText("framework", app.framework());
    conf(app.conf());
    recorded(app.recorded());
    json.writeObjectFieldStart("am");
    request(app.master().size(), app.master().label());
    unlessZero("min_duration_ms", app.master().minDurationMs());
    json.writeEndObject();
    json.writeArrayFieldStart("stages");
    for (StageSpec stage : app.stages()) {
      stage(stage, app.stages());
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void conf(Map<String, String> conf) throws IOException {
    if (!conf.isEmpty()) {
      json.writeObjectFieldStart("conf");
      for (Map.Entry<String, String> property : new TreeMap<>(conf).entrySet()) {
        json.writeStringField(property.getKey(), property.getValue());
      }
      json.writeEndObject();
    }
  }

  private void recorded(@Nullable Recorded recorded) throws IOException {
    if (recorded != null) {
      json.writeObjectFieldStart("recorded");
      json.writeNumberField("start_ms", recorded.startMs());
      json.writeNumberField("finish_ms", recorded.finishMs());
      json.writeEndObject();
    }
  }

  private void stage(StageSpec stage, List<StageSpec> stages) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", stage.name());
    if (!stage.after().isEmpty()) {
      names("after", stage.after(), stages);
    }
    unlessZero("delay_ms", stage.delayMs());
    request(stage.size(), stage.label());
    cpu(stage.cpu());
    spark(stage.spark(), stages);
    durations(stage.durations());
    json.writeEndObject();
  }

  private void cpu(CpuUse cpu) throws IOException {
    if (cpu.share() != null) {
      json.writeNumberField("cpu", cpu.share());
    }
    unlessZero("threads", cpu.threads());
  }

  private void spark(SparkStage spark, List<StageSpec> stages) throws IOException {
    unlessZero("job", spark.job());
    optionalText("pool", spark.pool().equals(SparkStage.DEFAULT.pool()) ? null : spark.pool());
    if (spark.reads() != null) {
      names("reads", spark.reads(), stages);
    }
    unlessZero("warm_up_ms", spark.warmUpMs());
    if (spark.caches()) {
      json.writeBooleanField("caches", true);
    }
  }

  private void names(String key, List<Integer> positions, List<StageSpec> stages)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (int position : positions) {
      json.writeString(stages.get(position).name());
    }
    json.writeEndArray();
  }

  private void durations(Durations durations) throws IOException {
    if (durations.isUniform()) {
      json.writeNumberField("count", durations.count());
      json.writeNumberField("duration_ms", durations.ms(0));
      return;
    }
    json.writeArrayFieldStart("durations_ms");
    for (int task = 0; task < durations.count(); task++) {
      json.writeNumber(durations.ms(task));
    }
    json.writeEndArray();
  }

  private void request(Size size, @Nullable String label) throws IOException {
    json.writeNumberField("memory_mb", size.memoryMb());
    thousandths("vcores", size.milliVcores());
    if (!size.milliOthers().isEmpty()) {
      json.writeObjectFieldStart("resources");
      for (Map.Entry<String, Long> other : size.milliOthers().entrySet()) {
        thousandths(other.getKey(), other.getValue());
      }
      json.writeEndObject();
    }
    optionalText("label", label);
  }

  private void thousandths(String key, long amount) throws IOException {
    json.writeFieldName(key);
    json.writeNumber(Amounts.formatThousandths(amount));
  }

  private void optionalText(String key, @Nullable String text) throws IOException {
    if (text != null) {
      json.writeStringField(key, text);
    }
  }

  private void unlessZero(String key, long number) throws IOException {
    if (number != 0) {
      json.writeNumberField(key, number);
    }
  }
}
