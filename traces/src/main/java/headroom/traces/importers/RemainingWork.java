package headroom.traces.importers;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.StageSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/** What was left of an application at a moment of its recorded run. */
final class RemainingWork {
  /** A stage with more tasks keeps one duration for all, so that it stays within the limits. */
  private static final int MOST_LISTED_TASKS = 10_000;

  private final AppSpec app;
  private final long elapsedMs;

  /** How many times longer it ran than it would have with every task started at once. */
  private final double stretch;

  private final double[] stageEndsMs;

  private RemainingWork(AppSpec app, long atMs) {
    this.app = app;
    elapsedMs = atMs - startMs(app);
    long idealMs = Math.max(idealMs(app), 1);
    stretch = Math.max(1, (double) (finishMs(app) - startMs(app)) / (double) idealMs);
    stageEndsMs = new double[app.stages().size()];
  }

  /** Returns its recorded finish or, without one, the earliest that is possible. */
  static long finishMs(AppSpec app) {
    return app.recorded() == null ? app.submitMs() + idealMs(app) : app.recorded().finishMs();
  }

  /** Returns an application that is submitted at that moment, and does only the rest. */
  static AppSpec at(AppSpec app, long atMs) {
    var rest = new RemainingWork(app, Math.max(atMs, startMs(app)));
    MasterSpec master = app.master();
    return app.withRecorded(null)
        .resubmitted(app.id(), atMs, app.queue())
        .withWork(
            new MasterSpec(
                master.size(),
                master.label(),
                Math.max(0, master.minDurationMs() - rest.elapsedMs)),
            rest.elapsedMs == 0 ? app.stages() : rest.stages());
  }

  private static long startMs(AppSpec app) {
    return app.recorded() == null ? app.submitMs() : app.recorded().startMs();
  }

  private static long idealMs(AppSpec app) {
    return Math.max(CriticalPath.lengthMs(app.stages()), app.master().minDurationMs());
  }

  private List<StageSpec> stages() {
    List<StageSpec> stages = new ArrayList<>();
    for (StageSpec stage : app.stages()) {
      double afterMs =
          stage.after().stream().mapToDouble(earlier -> stageEndsMs[earlier]).max().orElse(0);
      double readyMs = afterMs + stretch * (double) stage.delayMs();
      double lengthMs = stretch * (double) stage.durations().longestMs();
      stageEndsMs[stages.size()] = readyMs + lengthMs;
      long delayMs = Math.min(stage.delayMs(), Math.max(0, Math.round(readyMs) - elapsedMs));
      Durations tasks = tasks(stage.durations(), (double) elapsedMs - readyMs, lengthMs);
      stages.add(stage.withTimes(tasks, delayMs));
    }
    return stages;
  }

  /** The tasks are taken to have started at even steps, over the time that the stage was slow. */
  private static Durations tasks(Durations tasks, double stageElapsedMs, double lengthMs) {
    int last = tasks.count() - 1;
    double lastStartMs = lengthMs - (double) tasks.longestMs();
    long[] leftMs =
        IntStream.rangeClosed(0, last)
            .mapToLong(
                task -> {
                  double startedMs = lastStartMs * (last == 0 ? 1 : (double) task / last);
                  return Math.min(
                      tasks.ms(task), Math.round(startedMs - stageElapsedMs) + tasks.ms(task));
                })
            .filter(ms -> ms > 0)
            .toArray();
    LongSummaryStatistics left = Arrays.stream(leftMs).summaryStatistics();
    return tasks.isUniform()
            && (leftMs.length > MOST_LISTED_TASKS || left.getMin() >= left.getMax())
        ? Durations.uniform(leftMs.length, Math.round(left.getAverage()))
        : Durations.of(leftMs);
  }
}
