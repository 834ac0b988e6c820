package headroom.engine.spec;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What an import knows about an application beyond its work. Each is a key of its {@code conf}. */
public enum ImportMark {
  /** The real cluster accepted it and ran it in its {@code queue}. */
  PLACED("headroom.placed"),

  /** The history does not tell how many vcores it asked for, so each container has one. */
  UNKNOWN_VCORES("headroom.unknownVcores"),

  /** The history has only its totals, so its stages are an estimate. */
  ESTIMATED_SHAPE("headroom.estimatedShape"),

  /**
   * It began before the imported window. It takes up room, and is not counted as an application.
   */
  WARM_UP("headroom.warmUp"),
  /** Its {@code framework} counts only under Mesos, as in version 1 of the workload's format. */
  MESOS_FRAMEWORK("headroom.mesosFramework"),
  /** It is a Spark application whose tasks are not known, so each executor keeps its length. */
  RECORDED_EXECUTORS("headroom.recordedExecutors"),

  /** It has no recorded times of its own, but its durations were measured on a real cluster. */
  RECORDED_DURATIONS("headroom.recordedDurations");

  private final String key;

  ImportMark(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }

  public static boolean isKey(String property) {
    return Arrays.stream(values()).anyMatch(mark -> mark.key.equals(property));
  }

  public boolean isOn(AppSpec app) {
    return "true".equalsIgnoreCase(app.conf().get(key));
  }

  /** Returns whether an application's durations already hold a real cluster's contention. */
  public static boolean hasRecordedDurations(AppSpec app) {
    return app.recorded() != null
        || PLACED.isOn(app)
        || WARM_UP.isOn(app)
        || RECORDED_DURATIONS.isOn(app);
  }

  /** Returns the application, marked as having recorded durations unless that shows already. */
  public static AppSpec withRecordedDurations(AppSpec app) {
    return hasRecordedDurations(app) ? app : RECORDED_DURATIONS.set(app, true);
  }

  public static Set<ImportMark> allOn(AppSpec app) {
    Set<ImportMark> marks = EnumSet.allOf(ImportMark.class);
    marks.removeIf(mark -> !mark.isOn(app));
    return marks;
  }

  /** Returns a copy of an application with or without this mark. */
  public AppSpec set(AppSpec app, boolean on) {
    Map<String, String> conf = new TreeMap<>(app.conf());
    conf.compute(key, (name, earlier) -> on ? "true" : null);
    return app.withConf(Collections.unmodifiableMap(conf));
  }
}
