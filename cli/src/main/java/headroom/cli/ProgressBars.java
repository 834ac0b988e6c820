package headroom.cli;

import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows progress on a terminal, and nothing elsewhere. */
final class ProgressBars implements Progress, AutoCloseable {
  /** Set by the launcher, which can tell whether standard error is a terminal. Java cannot. */
  private static final String ON_TERMINAL = "headroom.terminal";

  private static final int REDRAW_MS = 200;
  private static final int WIDTH = 78;
  private static final long UNKNOWN = -1;

  private final @Nullable ProgressBar bar;
  private long shownMinute = -1;

  private ProgressBars(String unit) {
    bar = Boolean.getBoolean(ON_TERMINAL) ? Drawn.bar(unit) : null;
  }

  /** Follows one run. Its applications are counted meanwhile, so that the bar gets an end. */
  static ProgressBars ofRun(RunSpec spec) {
    boolean counts = Boolean.getBoolean(ON_TERMINAL) && canBeReadTwice(spec);
    ProgressBars progress = new ProgressBars("applications");
    ProgressBar bar = progress.bar;
    if (bar != null && counts) {
      Thread counter = new Thread(() -> bar.maxHint(Runner.countApps(spec)));
      counter.setUncaughtExceptionHandler((thread, reportedByTheRun) -> {});
      counter.setDaemon(true);
      counter.start();
    }
    return progress;
  }

  /** A pipe cannot. */
  private static boolean canBeReadTwice(RunSpec spec) {
    Path workload = spec.resolve(new Warnings()).workload();
    return workload != null && Files.isRegularFile(workload);
  }

  static ProgressBars ofSweep() {
    return new ProgressBars("runs");
  }

  /** Returns what the planner should report to. */
  Progress listener() {
    return bar == null ? Progress.NONE : this;
  }

  @Override
  public void simulated(long timeMs, long appsEnded) {
    if (bar != null) {
      bar.stepTo(appsEnded);
      if (timeMs / 60_000 != shownMinute) {
        shownMinute = timeMs / 60_000;
        bar.setExtraMessage("simulated " + Units.formatMs(timeMs));
      }
    }
  }

  @Override
  public void swept(int done, int known) {
    if (bar != null) {
      bar.maxHint(known).stepTo(done);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }

  /** Apart, so that a run without a terminal never loads the library. */
  private static final class Drawn {
    static ProgressBar bar(String unit) {
      return new ProgressBarBuilder()
          .setTaskName(unit)
          .setInitialMax(UNKNOWN)
          .setStyle(ProgressBarStyle.ASCII)
          .setUpdateIntervalMillis(REDRAW_MS)
          .setMaxRenderedLength(WIDTH)
          .hideEta()
          .continuousUpdate()
          .setConsumer(new me.tongfei.progressbar.ConsoleProgressBarConsumer(System.err, WIDTH))
          .clearDisplayOnFinish()
          .build();
    }
  }
}
