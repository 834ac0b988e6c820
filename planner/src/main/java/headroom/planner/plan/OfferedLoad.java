package headroom.planner.plan;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.StageSpec;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import java.util.stream.Collector;

/** The work that a workload brings, and the time over which it arrives. */
final class OfferedLoad {
  private double memoryMbMs;
  private long firstSubmitMs = Long.MAX_VALUE;
  private long lastSubmitMs;
  private double criticalPathsMs;
  private long applications;
  private boolean hasEstimatedShapes;

  /** Sums up the workload of a run, after any growth. */
  static OfferedLoad of(RunSpec spec) {
    return Runner.survey(
        spec,
        Collector.of(
            OfferedLoad::new,
            OfferedLoad::add,
            (one, other) -> {
              throw new IllegalStateException("a workload is read in order");
            }));
  }

  private void add(AppSpec app) {
    long pathMs = Math.max(app.master().minDurationMs(), CriticalPath.lengthMs(app.stages()));
    memoryMbMs += (double) app.master().size().memoryMb() * (double) pathMs;
    for (StageSpec stage : app.stages()) {
      memoryMbMs += (double) stage.size().memoryMb() * (double) stage.durations().totalMs();
    }
    firstSubmitMs = Math.min(firstSubmitMs, app.submitMs());
    lastSubmitMs = Math.max(lastSubmitMs, app.submitMs());
    criticalPathsMs += (double) pathMs;
    applications++;
    hasEstimatedShapes |= ImportMark.ESTIMATED_SHAPE.isOn(app);
  }

  /**
   * Returns the memory below which a cluster falls behind the arrivals. It only tells where to
   * start: a lenient target is met with less, and applications may change their work on the way.
   */
  double memoryMb() {
    return applications == 0
        ? 0
        : memoryMbMs
            / Math.max(
                1,
                (double) (lastSubmitMs - firstSubmitMs) + criticalPathsMs / (double) applications);
  }

  boolean hasEstimatedShapes() {
    return hasEstimatedShapes;
  }
}
