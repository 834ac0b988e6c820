package headroom.conformance.referee.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import headroom.engine.spec.AppSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of workload.jsonl. The priority and labels are null where the queue's default applies.
 */
public record Job(
    String id,
    long submitMs,
    String queue,
    String user,
    @Nullable Integer priority,
    Am am,
    List<Step> stages,
    boolean hasFramework) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The application master. */
  public record Am(Amount size, @Nullable String label, long minDurationMs) {}

  /** A stage; {@code after} holds the positions of earlier ones. */
  public record Step(
      String name,
      List<Integer> after,
      long delayMs,
      Amount size,
      @Nullable String label,
      long[] durationsMs) {}

  /** Returns what YARN is told of an application whose master runs one of Headroom's models. */
  public static Job submissionOf(AppSpec app) {
    var am =
        new Am(Amount.of(app.master().size()), app.master().label(), app.master().minDurationMs());
    return new Job(
        app.id(), app.submitMs(), app.queue(), app.user(), app.priority(), am, List.of(), true);
  }

  /** Reads a workload that is in order of submission. */
  public static List<Job> readAll(Path file) throws IOException {
    List<Job> jobs = new ArrayList<>();
    try (MappingIterator<JsonNode> lines =
        JSON.readerFor(JsonNode.class).readValues(file.toFile())) {
      long previousMs = 0;
      while (lines.hasNextValue()) {
        Job job = job(lines.nextValue());
        if (job.submitMs < previousMs) {
          throw new IllegalArgumentException(job.id + " is not in order of submit_ms");
        }
        previousMs = job.submitMs;
        jobs.add(job);
      }
    }
    return jobs;
  }

  private static Job job(JsonNode app) {
    List<Step> stages = new ArrayList<>();
    Map<String, Integer> positions = new HashMap<>();
    for (JsonNode stage : app.required("stages")) {
      Step step = step(stage, positions);
      positions.putIfAbsent(step.name, stages.size());
      stages.add(step);
    }
    JsonNode am = app.required("am");
    return new Job(
        app.required("id").asText(),
        app.required("submit_ms").asLong(),
        app.path("queue").asText("default"),
        app.required("user").asText(),
        app.hasNonNull("priority") ? app.get("priority").asInt() : null,
        new Am(size(am), am.path("label").textValue(), am.path("min_duration_ms").asLong()),
        stages,
        app.hasNonNull("framework"));
  }

  private static Step step(JsonNode stage, Map<String, Integer> positions) {
    List<Integer> after = new ArrayList<>();
    for (JsonNode name : stage.path("after")) {
      Integer position = positions.get(name.asText());
      if (position == null) {
        throw new IllegalArgumentException("no earlier stage is named " + name);
      }
      after.add(position);
    }
    return new Step(
        stage.required("name").asText(),
        after,
        stage.path("delay_ms").asLong(),
        size(stage),
        stage.path("label").textValue(),
        durationsMs(stage));
  }

  private static Amount size(JsonNode request) {
    return Amount.of(request.required("memory_mb").asLong(), request);
  }

  private static long[] durationsMs(JsonNode stage) {
    JsonNode list = stage.get("durations_ms");
    long[] durationsMs = new long[list != null ? list.size() : stage.required("count").asInt()];
    Arrays.setAll(
        durationsMs,
        task ->
            Math.max(1, (list != null ? list.get(task) : stage.required("duration_ms")).asLong()));
    return durationsMs;
  }
}
