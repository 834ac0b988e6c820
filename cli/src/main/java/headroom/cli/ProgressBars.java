package headroom.cli;

import headroom.engine.input.Units;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import java.util.function.Function;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows progress on a terminal, and nothing elsewhere. */
final class ProgressBars {
  /** Set by the launcher, which can tell whether standard error is a terminal. Java cannot. */
  private static final boolean ON_TERMINAL = Boolean.getBoolean("headroom.terminal");

  private static final String RUNS = "runs";

  private ProgressBars() {}

  /** Does the work of one run under a bar of its applications. */
  static <T> T duringRun(RunSpec spec, Function<Progress, T> work) {
    if (!ON_TERMINAL) {
      return work.apply(Progress.NONE);
    }
    try (Bar bar = new Bar("applications")) {
      bar.findEndMeanwhile(spec);
      return work.apply(bar);
    }
  }

  /** Does the work of a sweep under a bar of its runs. */
  static <T> T duringSweep(Function<Progress, T> work) {
    if (!ON_TERMINAL) {
      return work.apply(Progress.NONE);
    }
    try (Bar bar = new Bar(RUNS)) {
      return work.apply(bar);
    }
  }

  /** Apart, so that a command without a terminal never loads the library. */
  private static final class Bar implements Progress, AutoCloseable {
    private static final int REDRAW_MS = 200;
    private static final int WIDTH = 78;
    private static final long UNKNOWN = -1;
    private static final long MINUTE_MS = 60_000;

    private final ProgressBar bar;
    private long shownMinute = -1;

    Bar(String unit) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(unit)
              .setInitialMax(UNKNOWN)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MS)
              .setMaxRenderedLength(WIDTH)
              .hideEta()
              .continuousUpdate()
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .clearDisplayOnFinish()
              .build();
    }

    void findEndMeanwhile(RunSpec spec) {
      Thread counter = new Thread(() -> bar.maxHint(Runner.countApps(spec)));
      counter.setUncaughtExceptionHandler((thread, reportedByTheRun) -> {});
      counter.setDaemon(true);
      counter.start();
    }

    @Override
    public void simulated(long timeMs, long appsEnded) {
      bar.stepTo(appsEnded);
      if (timeMs / MINUTE_MS != shownMinute) {
        shownMinute = timeMs / MINUTE_MS;
        bar.setExtraMessage("simulated " + Units.formatMs(timeMs));
      }
    }

    @Override
    public void swept(int done, int known) {
      if (bar.getTaskName().equals(RUNS)) {
        bar.maxHint(known).stepTo(done);
      } else {
        bar.setExtraMessage("and " + done + " of " + known + " more runs");
      }
    }

    @Override
    public void found(String best) {
      bar.setExtraMessage("best so far: " + best);
    }

    @Override
    public void close() {
      bar.close();
    }
  }
}
