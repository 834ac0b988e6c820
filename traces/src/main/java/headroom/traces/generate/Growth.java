package headroom.traces.generate;

import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.Workload;
import headroom.traces.workload.HeapSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Scales a workload's load by resampling its applications.
 *
 * <p>Each application appears as often as the factor's whole part says, and a random share of them
 * once more. The first appearance is the original. A copy is submitted among its original's
 * neighbours in time, which keeps the daily rhythm and the bursts. With one seed, a larger factor
 * only adds applications, so a sweep over factors is not blurred by chance.
 */
public final class Growth {
  public static final long LARGEST_FACTOR = 1000;

  private static final long WINDOW_MS = 15 * 60_000;
  private static final int WINDOW_APPS = 256;
  private static final long WINDOW_BYTES = 8 << 20;
  private static final String COPY_MARK = "~";

  private Growth() {}

  /** Parses a factor, and refuses one that is out of range. */
  public static double factor(Setting growth) {
    double factor = growth.asDouble();
    if (factor <= 0 || factor > LARGEST_FACTOR) {
      throw growth.invalid(
          "is out of range", "use a factor above 0 and up to " + LARGEST_FACTOR + ", such as 1.5");
    }
    return factor;
  }

  /** Returns the workload with {@code factor} times the applications; at 1, the workload itself. */
  public static Workload scale(Workload workload, double factor, long seed) {
    return factor == 1 ? workload : () -> new Resampled(workload.open(), factor, seed);
  }

  /** An id with the mark in it is numbered even the first time, so that no two ids can meet. */
  private static AppSpec appearance(AppSpec app, int number, long submitMs) {
    if (number == 1 && !app.id().contains(COPY_MARK)) {
      return app;
    }
    return new AppSpec(
        app.id() + COPY_MARK + number,
        submitMs,
        app.queue(),
        app.user(),
        app.priority(),
        app.master(),
        app.stages(),
        app.framework(),
        app.conf(),
        app.reservation(),
        number == 1 ? app.recorded() : null,
        app.location());
  }

  /** Resamples one window of neighbours at a time. */
  private static final class Resampled implements AppStream {
    private final AppStream source;
    private final double factor;
    private final SplittableRandom random;
    private Iterator<AppSpec> ready = Collections.emptyIterator();
    private @Nullable AppSpec ahead;
    private boolean started;

    Resampled(AppStream source, double factor, long seed) {
      this.source = source;
      this.factor = factor;
      this.random = new SplittableRandom(seed);
    }

    @Override
    public @Nullable AppSpec next() {
      if (!started) {
        started = true;
        ahead = source.next();
      }
      while (!ready.hasNext() && ahead != null) {
        ready = resample(readWindow(ahead.submitMs() + WINDOW_MS)).iterator();
      }
      return ready.hasNext() ? ready.next() : null;
    }

    private List<AppSpec> readWindow(long endMs) {
      List<AppSpec> window = new ArrayList<>();
      long bytes = 0;
      while (ahead != null
          && ahead.submitMs() < endMs
          && window.size() < WINDOW_APPS
          && bytes < WINDOW_BYTES) {
        window.add(ahead);
        bytes += HeapSize.bytes(ahead);
        ahead = source.next();
      }
      return window;
    }

    private List<AppSpec> resample(List<AppSpec> window) {
      double[] tickets = tickets(window.size());
      List<AppSpec> result = new ArrayList<>();
      for (int i = 0; i < window.size(); i++) {
        AppSpec app = window.get(i);
        SplittableRandom own = random.split();
        for (int number = 1; number - 1 + tickets[i] < factor; number++) {
          result.add(
              appearance(app, number, number == 1 ? app.submitMs() : timeAmong(window, own)));
        }
      }
      result.sort(Comparator.comparingLong(AppSpec::submitMs));
      return result;
    }

    /**
     * Evenly spaced numbers from 0 to 1, shuffled, so that a window's count is off by under one.
     */
    private double[] tickets(int count) {
      double offset = random.nextDouble();
      double[] tickets = new double[count];
      for (int i = 0; i < count; i++) {
        int other = random.nextInt(i + 1);
        tickets[i] = tickets[other];
        tickets[other] = (i + offset) / count;
      }
      return tickets;
    }

    /** Draws a time between two consecutive submissions, so that busy moments get more. */
    private static long timeAmong(List<AppSpec> window, SplittableRandom random) {
      if (window.size() == 1) {
        return window.get(0).submitMs();
      }
      int gap = random.nextInt(window.size() - 1);
      return random.nextLong(window.get(gap).submitMs(), window.get(gap + 1).submitMs() + 1);
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
