package headroom.traces.generate;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import headroom.traces.io.InputLimits;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The shapes that an application may have had, if its history has only its totals. Runs with each
 * of them give the range of what such a history cannot tell.
 */
public enum EstimatedShape {
  /** As the import wrote it. */
  FITTED,

  /** Its tasks are spread over the whole run, beside the smallest plausible master. */
  FLAT,

  /** Its tasks all come at the start, and the largest plausible master stays for the whole run. */
  BURSTY,

  /** Its tasks all come at the start, and the smallest plausible master ends with them. */
  ELASTIC;

  /** The scenario's key. */
  public static final String OPTION = "estimated-shape";

  /** The key of {@code conf} for a master whose size is a guess, with a value such as 1024-4096. */
  public static final String MASTER_RANGE = "headroom.masterRangeMb";

  private static final Pattern RANGE = Pattern.compile("([1-9]\\d{0,8})-([1-9]\\d{0,8})");

  /** A burst has this many times the mean number of tasks. */
  private static final double BURST_TO_MEAN = 4;

  /** Keeps durations that were rounded to milliseconds from adding a task. */
  private static final double ROUNDING = 1e-3;

  /** Returns the one that a scenario's options choose. */
  public static EstimatedShape of(Settings options) {
    return options.find(OPTION).map(EstimatedShape::parse).orElse(FITTED);
  }

  private static EstimatedShape parse(Setting option) {
    List<String> labels = Arrays.stream(values()).map(EstimatedShape::label).toList();
    int position = labels.indexOf(option.value().strip().toLowerCase(Locale.ROOT));
    if (position < 0) {
      throw option.invalid("is not a shape", Spelling.suggest(option.value(), labels));
    }
    return values()[position];
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<EstimatedShape> others() {
    return Arrays.stream(values()).filter(shape -> shape != this).toList();
  }

  /** Returns the workload with this shape for the applications whose own is an estimate. */
  public Workload applyTo(Workload workload) {
    return this == FITTED
        ? workload
        : workload.map(app -> ImportMark.ESTIMATED_SHAPE.isOn(app) ? reshaped(app) : app);
  }

  private AppSpec reshaped(AppSpec app) {
    double taskMbMs =
        app.stages().stream()
            .mapToDouble(stage -> (double) stage.size().memoryMb() * stage.durations().totalMs())
            .sum();
    if (taskMbMs == 0) {
      return app;
    }
    MasterSpec master = app.master();
    double busyMs = (double) CriticalPath.lengthMs(app.stages());
    double runMs = Math.max(busyMs, (double) master.minDurationMs());
    // What the master gains the tasks lose, but never more than half of what they have.
    long gainMb = Math.min(masterMb(app) - master.size().memoryMb(), (long) (taskMbMs / runMs / 2));
    double workFactor = 1 - (double) gainMb * runMs / taskMbMs;
    double timeFactor = this == FLAT ? runMs / busyMs : Math.min(1, runMs / BURST_TO_MEAN / busyMs);
    long mostTasks = InputLimits.APP_TASKS / app.stages().size();
    Size size = master.size();
    return app.withWork(
        new MasterSpec(
            new Size(size.memoryMb() + gainMb, size.milliVcores(), size.milliOthers()),
            master.label(),
            this == ELASTIC ? 0 : master.minDurationMs()),
        app.stages().stream()
            .map(stage -> scaled(stage, workFactor, timeFactor, mostTasks))
            .toList());
  }

  private long masterMb(AppSpec app) {
    String range = app.conf().get(MASTER_RANGE);
    if (range == null) {
      return app.master().size().memoryMb();
    }
    Matcher ends = RANGE.matcher(range);
    if (!ends.matches()) {
      throw new Setting(MASTER_RANGE, range, app.location())
          .invalid("is not a range of MiB", "write one such as 1024-4096");
    }
    return Long.parseLong(ends.group(this == BURSTY ? 2 : 1));
  }

  /** Returns as few equal tasks as do a multiple of the stage's work in a multiple of its time. */
  private static StageSpec scaled(
      StageSpec stage, double workFactor, double timeFactor, long mostTasks) {
    if (stage.durations().count() == 0) {
      return stage;
    }
    double workMs = workFactor * (double) stage.durations().totalMs();
    double longestMs = Math.max(1, timeFactor * (double) stage.durations().longestMs());
    int count =
        (int) Math.max(1, Math.min((double) mostTasks, Math.ceil(workMs / longestMs - ROUNDING)));
    Durations tasks = Durations.uniform(count, Math.round(workMs / count));
    long delayMs = Math.round(timeFactor * (double) stage.delayMs());
    return stage.withTimes(tasks, delayMs);
  }
}
