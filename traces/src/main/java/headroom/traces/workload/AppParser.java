package headroom.traces.workload;

import com.fasterxml.jackson.core.JsonParser;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one application after another from a JSON stream. */
final class AppParser {
  static final List<String> APP_KEYS =
      List.of(
          "format_version",
          "origin",
          "id",
          "submit_ms",
          "after",
          "deadline_ms",
          "queue",
          "user",
          "priority",
          "am",
          "stages",
          "framework",
          "conf",
          "reservation",
          "recorded");
  static final List<String> MASTER_KEYS =
      List.of("memory_mb", "vcores", "resources", "label", "min_duration_ms");
  static final List<String> RECORDED_KEYS = List.of("start_ms", "finish_ms");

  private static final MasterSpec ASSUMED_MASTER = new MasterSpec(Size.of(1024, 1), null, 0);

  private final JsonValues values;
  private @Nullable ZonedDateTime origin;
  private @Nullable Integer version;
  private boolean warnedOfDeadline;

  AppParser(JsonParser json, Warnings warnings) {
    values = new JsonValues(json, warnings);
  }

  /** Reads the application at whose first token the stream stands. Its keys come in any order. */
  AppSpec read(Location location) throws IOException {
    values.startApp(location);
    values.expectObject("this line");
    String id = null;
    Long submitMs = null;
    List<String> after = List.of();
    Long deadlineMs = null;
    String queue = "default";
    String user = null;
    Integer priority = null;
    MasterSpec master = null;
    List<StageSpec> stages = null;
    String framework = null;
    Map<String, String> conf = Map.of();
    String reservation = null;
    Recorded recorded = null;
    for (String key = values.nextKey(); key != null; key = values.nextKey()) {
      switch (key) {
        case "format_version" -> {
          InputLimits.checkFormatVersion(values.setting(), InputLimits.WORKLOAD_VERSION);
          version = values.setting().asInt();
        }
        case "origin" -> origin = origin(values.setting());
        case "id" -> id = values.text();
        case "submit_ms" -> submitMs = values.timeMs(0);
        case "after" -> after = after();
        case "deadline_ms" -> deadlineMs = values.timeMs(-InputLimits.TIME_MS);
        case "queue" -> queue = values.text();
        case "user" -> user = values.text();
        case "priority" -> priority = (int) values.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
        case "am" -> master = master();
        case "stages" -> stages = new StageParser(values).readAll();
        case "framework" -> framework = values.text();
        case "conf" -> conf = conf();
        case "reservation" -> reservation = values.text();
        case "recorded" -> recorded = recorded();
        default -> values.skipUnknown("an application", APP_KEYS);
      }
    }
    var app =
        new AppSpec(
            values.required(id, "id", "an application"),
            values.required(submitMs, "submit_ms", "an application"),
            queue,
            values.required(user, "user", "an application"),
            priority,
            master == null ? ASSUMED_MASTER : master,
            values.required(stages, "stages", "an application"),
            framework,
            conf,
            reservation,
            recorded,
            location,
            after,
            deadlineMs);
    if (deadlineMs != null && deadlineMs < app.submitMs() && !warnedOfDeadline) {
      warnedOfDeadline = true;
      values.warn(
          "the deadline of '"
              + app.id()
              + "' is before its submission; \"deadline_ms\" counts from the start of the workload, like \"submit_ms\"");
    }
    if (framework != null && isVersionOne(conf)) {
      app = ImportMark.MESOS_FRAMEWORK.set(app, true);
    }
    if (master == null && !SparkContainers.hasExecutors(app)) {
      values.warn("an application has no \"am\"; under YARN it gets one of 1,024 MiB and 1 vcore");
    }
    return master == null ? SparkContainers.withOwnMaster(app) : app;
  }

  /** A workload written by hand often has no version, but shows that it was meant for Mesos. */
  private boolean isVersionOne(Map<String, String> conf) {
    return version == null
        ? conf.keySet().stream().anyMatch(ConfKey::isOnlyForMesos)
        : version == 1;
  }

  /** Returns the date of time 0, if an application so far has given it. */
  Optional<ZonedDateTime> origin() {
    return Optional.ofNullable(origin);
  }

  private static ZonedDateTime origin(Setting date) {
    try {
      ZonedDateTime origin = ZonedDateTime.parse(date.value().strip().replace(' ', 'T'));
      if (origin.getYear() < 1970 || origin.getYear() > 9999) {
        throw date.invalid("is out of range", "write a year from 1970 to 9999");
      }
      return origin;
    } catch (DateTimeParseException e) {
      throw date.invalid(
          "is not a date with its zone",
          "write one such as 2024-03-14T02:10:00+01:00[Europe/Paris]");
    }
  }

  private List<String> after() throws IOException {
    values.expectList();
    List<String> ids = new ArrayList<>();
    while (values.nextItem()) {
      ids.add(values.text());
      InputLimits.check(
          ids.size(), InputLimits.APP_PREDECESSORS, "ids in \"after\"", values.location());
    }
    return List.copyOf(ids);
  }

  private MasterSpec master() throws IOException {
    values.expectObject("\"am\"");
    RequestFields request = new RequestFields();
    long minDurationMs = 0;
    for (String key = values.nextKey(); key != null; key = values.nextKey()) {
      if (key.equals("min_duration_ms")) {
        minDurationMs = values.timeMs(0);
      } else if (!request.read(key, values)) {
        values.skipUnknown("\"am\"", MASTER_KEYS);
      }
    }
    return new MasterSpec(request.size(values, "\"am\""), request.label, minDurationMs);
  }

  private Map<String, String> conf() throws IOException {
    values.expectObject("\"conf\"");
    Map<String, String> conf = new TreeMap<>();
    for (String key = values.nextKey(); key != null; key = values.nextKey()) {
      conf.put(key, values.text());
      InputLimits.check(conf.size(), InputLimits.PROPERTIES, "properties", values.location());
    }
    return Collections.unmodifiableMap(conf);
  }

  private Recorded recorded() throws IOException {
    values.expectObject("\"recorded\"");
    Long startMs = null;
    Long finishMs = null;
    for (String key = values.nextKey(); key != null; key = values.nextKey()) {
      switch (key) {
        case "start_ms" -> startMs = values.timeMs(-InputLimits.TIME_MS);
        case "finish_ms" -> finishMs = values.timeMs(-InputLimits.TIME_MS);
        default -> values.skipUnknown("\"recorded\"", RECORDED_KEYS);
      }
    }
    return new Recorded(
        values.required(startMs, "start_ms", "\"recorded\""),
        values.required(finishMs, "finish_ms", "\"recorded\""));
  }
}
