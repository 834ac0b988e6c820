package headroom.traces.importers;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.InputLimits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Builds the parts of applications that most readers need. */
public final class Apps {
  /** The queue and the user of an application whose trace names none. */
  public static final String DEFAULT = "default";

  /** YARN's name for GPUs. */
  public static final String GPU = "yarn.io/gpu";

  private Apps() {}

  /** Returns a stage that is ready as soon as its master starts. */
  public static StageSpec stage(String name, Size size, Durations durations) {
    return new StageSpec(name, List.of(), size, null, durations, 0);
  }

  /** Returns the amounts of resource types that a job's properties ask for, by name. */
  public static Map<String, Long> amounts(Map<String, String> requested, Trace trace) {
    Map<String, Long> amounts = new TreeMap<>();
    requested.forEach(
        (name, amount) -> {
          if (amount.matches("\\d{1,15}(\\.0*)?")) {
            amounts.put(name, Math.round(Double.parseDouble(amount)));
          } else {
            // Only the cluster's resource-types.xml could tell which unit the nodes count in.
            trace.drop("requests for " + name + " whose amount has a unit, or is no whole number");
          }
        });
    return amounts;
  }

  /** Returns the length of each task. */
  public static <T> Durations durations(List<T> tasks, ToLongFunction<T> lengthMs) {
    return Durations.of(tasks.stream().mapToLong(lengthMs).toArray());
  }

  /**
   * Returns the application with the times that the real cluster recorded, if they are plausible.
   */
  public static AppSpec recorded(AppSpec app, long startMs, long finishMs) {
    boolean plausible =
        app.submitMs() <= startMs
            && startMs <= finishMs
            && finishMs <= app.submitMs() + InputLimits.TIME_MS;
    return plausible
        ? app.withRecorded(new Recorded(startMs, finishMs))
        : ImportMark.withRecordedDurations(app);
  }

  /** Returns the application with a priority; 0 leaves it to the queue. */
  public static AppSpec prioritised(AppSpec app, long priority) {
    boolean isSet = priority != 0 && priority == (int) priority;
    return isSet ? app.withPriority((int) priority) : app;
  }
}
