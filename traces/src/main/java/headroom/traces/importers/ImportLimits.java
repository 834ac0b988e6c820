package headroom.traces.importers;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.InputLimits;
import java.util.Map;
import java.util.TreeMap;

/** Bounds on what an import reads. They lie well above real use, and stop runaway input early. */
public final class ImportLimits {
  static final int FILES = 1_000_000;
  static final int FOLDER_DEPTH = 32;
  static final long UNPACKED_BYTES = 256L << 30;
  public static final int LINE_CHARS = 4 << 20;
  public static final int NESTING = 10_000; // Spark logs its query plans as trees.
  public static final int RECORD_NESTING = 32;
  public static final int VALUES_IN_RECORD = 2_000_000;
  public static final int APPLICATIONS = 10_000_000;
  public static final int LISTED_TASKS = 1_000_000;
  public static final int STAGES = 10_000;

  /** The latest time, in the year 2286 if counted from 1970. */
  public static final long TIME_MS = 10_000_000_000_000L;

  private ImportLimits() {}

  /** Returns a value that lies from 0 to its limit, and refuses any other. */
  public static long check(double value, long limit, String what, Location location) {
    if (!(value >= 0 && value <= limit)) {
      String range = "; it must be from 0 to " + Units.formatNumber((double) limit);
      String problem = what + " is " + Units.formatNumber(value) + range;
      throw new InputException(location, problem, "check the value and its unit");
    }
    return Math.round(value);
  }

  /** Returns a number of tasks that one application may have. */
  public static int tasks(double count, Location location) {
    return (int) check(count, InputLimits.APP_TASKS, "the number of tasks", location);
  }

  /** Returns a number of tasks that one application may have with a length for each. */
  public static int listedTasks(double count, Location location) {
    return (int)
        check(count, LISTED_TASKS, "the number of tasks with lengths of their own", location);
  }

  /** Returns a length of time within the limit. */
  public static long lengthMs(double ms, Location location) {
    return check(ms, InputLimits.TIME_MS, "a length of time in ms", location);
  }

  /** Returns a time in ms, which may be negative, within the limit. */
  public static long timeMs(double ms, Location location) {
    return (long) Math.signum(ms) * check(Math.abs(ms), TIME_MS, "a time in ms", location);
  }

  /** Returns a size whose amounts are within the limit. Memory and vcores are rounded up. */
  public static Size size(double memoryMb, double vcores, long gpus, Location at) {
    return size(memoryMb, vcores, Map.of(Apps.GPU, gpus), at);
  }

  public static Size size(double memoryMb, double vcores, Map<String, Long> others, Location at) {
    check(others.size(), InputLimits.RESOURCE_TYPES, "the number of resource types", at);
    Map<String, Long> milliOthers = new TreeMap<>(others);
    milliOthers.values().removeIf(amount -> amount <= 0);
    milliOthers.replaceAll(
        (name, amount) ->
            check((double) amount, InputLimits.RESOURCE_AMOUNT, name, at) * Size.MILLI);
    long mb = check(Math.ceil(memoryMb), InputLimits.MEMORY_MB, "a container's memory in MiB", at);
    long cores = check(Math.ceil(vcores), InputLimits.VCORES, "a container's vcores", at);
    return new Size(Math.max(1, mb), Math.max(1, cores) * Size.MILLI, milliOthers);
  }

  static void check(AppSpec app) {
    Location at = app.location();
    timeMs((double) app.submitMs(), at);
    check(app.stages().size(), STAGES, "the number of stages", at);
    lengthMs((double) app.master().minDurationMs(), at);
    double tasks = 0;
    double listed = 0;
    for (StageSpec stage : app.stages()) {
      tasks += stage.durations().count();
      listed += stage.durations().isUniform() ? 0 : stage.durations().count();
      lengthMs((double) stage.durations().longestMs(), at);
      lengthMs((double) stage.delayMs(), at);
    }
    tasks(tasks, at);
    listedTasks(listed, at);
  }
}
