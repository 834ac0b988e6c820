package headroom.reports.stats;

import headroom.reports.format.Json;
import java.util.Locale;

/** What the applications that have ended so far already tell of a statistic and its bound. */
public final class PartialStatistic {
  /** The final mean adds its terms in another order, so its last digits may differ. */
  private static final double SUMMING_ERROR = 1e-9;

  private final Aggregate aggregate;
  private final Measure measure;
  private final double bound;
  private final int applications;
  private int ended;
  private double sum;
  private int aboveBound;

  /** Starts a statistic such as {@code p95_wait}, which will be over so many applications. */
  public PartialStatistic(String statistic, double bound, int applications) {
    String[] words = statistic.toUpperCase(Locale.ROOT).split("_", 2);
    aggregate = Aggregate.valueOf(words[0]);
    measure = Measure.valueOf(words[1]);
    this.bound = bound;
    this.applications = applications;
  }

  public void add(AppOutcome app) {
    double value = measure.of(app);
    if (Double.isNaN(value)) {
      return;
    }
    ended++;
    sum += value;
    aboveBound += Json.rounded(value) > bound ? 1 : 0;
  }

  /** Returns the share of its applications that have ended. */
  public double shareEnded() {
    return (double) ended / applications;
  }

  /** Returns whether it will be above the bound however well the other applications fare. */
  public boolean mustExceedBound() {
    return aggregate == Aggregate.MEAN
        ? Json.rounded(sum / applications * (1 - SUMMING_ERROR)) > bound
        : aboveBound > applications - aggregate.nearestRank(applications);
  }
}
