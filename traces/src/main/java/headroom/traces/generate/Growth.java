package headroom.traces.generate;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Workload;
import headroom.traces.generate.GrowthFactors.ScopedFactor;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Scales a workload's load by resampling its applications.
 *
 * <p>Each application appears as often as the factor's whole part says, and a random share of them
 * once more. The first appearance is the original. {@link CopyTimes} says when a copy is submitted.
 * A pipeline is copied whole. With one seed, a larger factor only adds applications, so a sweep
 * over factors is not blurred by chance.
 */
public final class Growth {

  /** The scenario's key for the seed of {@link #resample}. */
  public static final String RESAMPLE = "resample";

  /** Its multiples spread evenly over 0 to 1, however few consecutive ones are taken. */
  private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

  private static final String COPY_MARK = "~";

  private Growth() {}

  /**
   * Returns the workload with more or fewer applications; at a factor of 1, the workload itself.
   */
  public static Workload scale(Workload workload, GrowthFactors factors, long seed) {
    return factors.changesNothing()
        ? workload
        : () -> {
          factors.refuseUnknownNames(workload);
          return new Resampled(workload, factors, seed);
        };
  }

  /** Returns the same applications, each at a time that a copy of it could have. */
  public static Workload resample(Workload workload, long seed) {
    return () -> new Resampled(workload, null, seed);
  }

  /** An id with the mark in it is numbered even the first time, so that no two ids can meet. */
  private static String id(String original, int number) {
    return number == 1 && !original.contains(COPY_MARK) ? original : original + COPY_MARK + number;
  }

  private static AppSpec appearance(AppSpec app, int number, long laterMs) {
    AppSpec renamed =
        app.resubmitted(id(app.id(), number), app.submitMs() + laterMs, app.queue())
            .withAfter(app.after().stream().map(earlier -> id(earlier, number)).toList());
    if (number == 1 || renamed.recorded() == null) {
      return renamed;
    }
    return ImportMark.withRecordedDurations(renamed.withRecorded(null));
  }

  /** Holds applications back until no copy that is still to be made can come before them. */
  private static final class Resampled implements AppStream {
    private record Numbered(AppSpec app, long order) {}

    /** Applications whose tickets are spread evenly, so that they grow by just their factor. */
    private record TicketGroup(CopyTimes.ArrivalSeries series, String option) {}

    private final CopyTimes times;
    private final AppStream source;

    /** Null if the originals are moved, and not copied. */
    private final @Nullable GrowthFactors factors;

    /** By its first position: the largest factor of a pipeline, where factors differ. */
    private final Map<Integer, ScopedFactor> factorsByPipeline = new HashMap<>();

    private final SplittableRandom random;
    private final Map<TicketGroup, Double> tickets = new HashMap<>();

    /** For each pipeline that has begun and not ended: how much later each appearance comes. */
    private final Map<Integer, long[]> laterMsByPipeline = new HashMap<>();

    private final PriorityQueue<Numbered> held =
        new PriorityQueue<>(
            Comparator.comparingLong((Numbered each) -> each.app.submitMs())
                .thenComparingLong(Numbered::order));
    private int position;
    private long made;
    private long safeUntilMs = Long.MIN_VALUE;

    Resampled(Workload workload, @Nullable GrowthFactors factors, long seed) {
      this.factors = factors;
      times = new CopyTimes(workload);
      if (factors != null && factors.isScoped() && times.pipelines.hasAny()) {
        findLargestFactors(workload, factors);
      }
      source = workload.open();
      random = new SplittableRandom(seed);
    }

    private void findLargestFactors(Workload workload, GrowthFactors own) {
      int[] read = {0};
      workload.forEach(
          app -> {
            int at = read[0]++;
            int first = times.pipelines.first(at);
            if (times.pipelines.hasLater(first)) {
              factorsByPipeline.merge(
                  first,
                  own.of(app),
                  BinaryOperator.maxBy(Comparator.comparingDouble(ScopedFactor::value)));
            }
          });
    }

    @Override
    public @Nullable AppSpec next() {
      while (safeUntilMs != Long.MAX_VALUE
          && (held.isEmpty() || held.element().app.submitMs() > safeUntilMs)) {
        AppSpec original = source.next();
        if (original == null) {
          safeUntilMs = Long.MAX_VALUE;
        } else {
          safeUntilMs = original.submitMs() - CopyTimes.FARTHEST_MS;
          add(original);
          position++;
        }
      }
      return held.isEmpty() ? null : held.remove().app;
    }

    /** The first application of a pipeline decides for all of it. */
    private void add(AppSpec app) {
      int first = times.pipelines.first(position);
      long[] laterMs = laterMsByPipeline.remove(first);
      if (laterMs == null) {
        laterMs =
            factors == null
                ? drawMove(app)
                : drawAppearances(app, factorsByPipeline.getOrDefault(first, factors.of(app)));
      }
      if (times.pipelines.hasLater(position)) {
        laterMsByPipeline.put(first, laterMs);
      }
      for (int i = 0; i < laterMs.length; i++) {
        held.add(
            new Numbered(
                factors == null ? moved(app, laterMs[i]) : appearance(app, i + 1, laterMs[i]),
                made++));
      }
    }

    /** An application whose ticket is below the factor's fraction appears once more. */
    private long[] drawAppearances(AppSpec app, ScopedFactor factor) {
      SplittableRandom own = random.split();
      double ticket =
          tickets.merge(
              new TicketGroup(times.series(app, position), factor.source().name()),
              own.nextDouble(),
              (last, first) -> (last + GOLDEN_RATIO) % 1);
      long[] laterMs = new long[(int) Math.ceil(factor.value() - ticket)];
      for (int i = 1; i < laterMs.length; i++) {
        laterMs[i] = times.next(position, own) - app.submitMs();
      }
      return laterMs;
    }

    private long[] drawMove(AppSpec app) {
      return new long[] {
        app.reservation() == null ? times.next(position, random) - app.submitMs() : 0
      };
    }

    /** One that runs in a reservation is bound to its time. */
    private static AppSpec moved(AppSpec app, long laterMs) {
      return app.reservation() == null
          ? app.resubmitted(app.id(), app.submitMs() + laterMs, app.queue())
          : app;
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
