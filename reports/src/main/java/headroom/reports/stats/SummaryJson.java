package headroom.reports.stats;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.engine.input.Location;
import headroom.engine.input.Warning;
import headroom.engine.results.CpuBasis;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.ImportMark;
import headroom.engine.waits.Cause;
import headroom.engine.work.Cgroups;
import headroom.reports.format.Json;
import headroom.reports.format.JsonFile;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Summary} as JSON, and back. An infinite figure is null. */
public final class SummaryJson {
  private static final String BY_CAUSE = "unmet_ms_by_cause";
  private static final String CONTENTION = "contention";
  private static final String MARKS = "import_marks";

  private SummaryJson() {}

  /** Returns the content of {@code summary.json}, for {@link Json} to write. */
  public static Map<String, @Nullable Object> of(Summary summary) {
    List<Object> warnings = new ArrayList<>();
    for (Warning warning : summary.warnings()) {
      Location location = warning.location();
      warnings.add(
          Json.object(
              "file", location.file(), "line", location.line(), "message", warning.message()));
    }
    var json =
        Json.object(
            JsonFile.VERSION_KEY,
            JsonFile.VERSION,
            "ending",
            ending(summary),
            "end_ms",
            summary.endMs(),
            "applications_left",
            summary.applicationsLeft(),
            "first_applications_left",
            summary.firstApplicationsLeft(),
            "scheduler",
            summary.scheduler(),
            "resources",
            summary.resources(),
            "considered_resources",
            summary.consideredResources(),
            "sample_ms",
            summary.sampleMs(),
            "digests",
            summary.digests(),
            "warnings",
            warnings,
            "cluster",
            of(summary.cluster()),
            "queues",
            lazily(summary.queues()),
            "users",
            lazily(summary.users()));
    summary
        .origin()
        .ifPresent(date -> json.put("origin", DateTimeFormatter.ISO_ZONED_DATE_TIME.format(date)));
    summary
        .cpu()
        .ifPresent(
            cpu ->
                json.put(
                    CONTENTION,
                    Json.object(
                        "cgroups",
                        cpu.cgroups().name().toLowerCase(Locale.ROOT),
                        "assumed_cpu",
                        cpu.assumedCpu(),
                        "mean_assumed_cpu",
                        cpu.meanAssumedShare(),
                        "rests_on_assumed_cpu",
                        cpu.restsOnAssumedUse(),
                        "recorded_work",
                        cpu.recordedWork())));
    var marks = Json.object();
    summary
        .marks()
        .forEach(
            (mark, apps) ->
                marks.put(
                    mark.key(),
                    Json.object(
                        "applications", apps.applications(), "share_of_work", apps.shareOfWork())));
    if (!marks.isEmpty()) {
      json.put(MARKS, marks);
    }
    return json;
  }

  /** Returns one group's figures, for {@link Json} to write. */
  public static Map<String, Object> of(GroupStatistics group) {
    Map<String, Object> object = new LinkedHashMap<>(group.values());
    Map<String, Long> byCause = new LinkedHashMap<>();
    for (Map.Entry<Cause, Long> cause : group.unmetMsByCause().entrySet()) {
      byCause.put(cause.getKey().label(), cause.getValue());
    }
    object.put(BY_CAUSE, byCause);
    return object;
  }

  /** Reads a {@code summary.json}, and refuses one of a newer format. */
  public static Summary read(Path file) {
    return JsonFile.read(file, SummaryJson::summary);
  }

  /** Returns how a run ended, as it is spelt here and in the tables of a sweep. */
  public static String ending(Summary summary) {
    return summary.ending().name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Json.Value> lazily(Map<String, GroupStatistics> groups) {
    Map<String, Json.Value> values = new LinkedHashMap<>();
    for (Map.Entry<String, GroupStatistics> group : groups.entrySet()) {
      values.put(group.getKey(), () -> of(group.getValue()));
    }
    return values;
  }

  private static Summary summary(JsonNode root) {
    Map<List<String>, List<String>> sharedNames = new HashMap<>();
    Function<JsonNode, GroupStatistics> group = node -> group(node, sharedNames);
    return new Summary(
        new Summary.Setup(
            root.required("scheduler").asText(),
            JsonFile.list(root.required("resources"), JsonNode::asText),
            JsonFile.list(root.required("considered_resources"), JsonNode::asText),
            root.required("sample_ms").asLong(),
            JsonFile.map(root.required("digests"), JsonNode::asText),
            JsonFile.list(root.required("warnings"), SummaryJson::warning),
            origin(root.path("origin")),
            marks(root.path(MARKS)),
            Optional.ofNullable(root.get(CONTENTION)).map(SummaryJson::cpu)),
        new Summary.Close(
            JsonFile.constant(RunEnd.Ending.class, root.required("ending").asText()),
            root.required("end_ms").asLong(),
            root.required("applications_left").asLong(),
            JsonFile.list(root.required("first_applications_left"), JsonNode::asText)),
        group.apply(root.required("cluster")),
        JsonFile.map(root.required("queues"), group),
        JsonFile.map(root.required("users"), group));
  }

  private static Optional<ZonedDateTime> origin(JsonNode date) {
    try {
      return Optional.ofNullable(date.textValue()).map(ZonedDateTime::parse);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("its origin is not a date", e);
    }
  }

  private static Map<ImportMark, MarkedApps> marks(JsonNode byKey) {
    Map<ImportMark, MarkedApps> marks = new EnumMap<>(ImportMark.class);
    for (ImportMark mark : ImportMark.values()) {
      JsonNode apps = byKey.get(mark.key());
      if (apps != null) {
        marks.put(
            mark,
            new MarkedApps(
                apps.required("applications").asLong(), apps.required("share_of_work").asDouble()));
      }
    }
    return marks;
  }

  private static CpuBasis cpu(JsonNode node) {
    return new CpuBasis(
        JsonFile.constant(Cgroups.Mode.class, node.required("cgroups").asText()),
        node.required("assumed_cpu").asDouble(),
        node.required("mean_assumed_cpu").asDouble(),
        node.required("rests_on_assumed_cpu").asBoolean(),
        node.required("recorded_work").asBoolean());
  }

  private static Warning warning(JsonNode node) {
    return new Warning(
        new Location(node.required("file").asText(), node.required("line").asInt()),
        node.required("message").asText());
  }

  private static GroupStatistics group(JsonNode node, Map<List<String>, List<String>> sharedNames) {
    Map<String, Double> figures = new LinkedHashMap<>();
    node.forEachEntry((name, value) -> figures.put(name, JsonFile.number(value)));
    figures.remove(BY_CAUSE);
    long[] unmetMsByCause = new long[Cause.values().length];
    node.required(BY_CAUSE)
        .forEachEntry(
            (cause, ms) ->
                unmetMsByCause[JsonFile.constant(Cause.class, cause).ordinal()] = ms.asLong());
    List<String> names = sharedNames.computeIfAbsent(List.copyOf(figures.keySet()), same -> same);
    return new GroupStatistics(names, figures.values(), unmetMsByCause);
  }
}
