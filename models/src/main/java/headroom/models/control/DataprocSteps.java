package headroom.models.control;

import headroom.engine.scaling.DataprocPolicy;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The arithmetic of Dataproc's autoscaler. Factors are decimal, so 0.1 of 30 is exactly 3. */
final class DataprocSteps {
  /** The sizes of the two groups. */
  record Workers(int primary, int secondary) {
    int total() {
      return primary + secondary;
    }
  }

  private DataprocSteps() {}

  /**
   * Returns by how many workers to resize, if the estimate is {@code lacking} above their number.
   */
  static long change(DataprocPolicy policy, long lacking, int workers) {
    boolean up = lacking > 0;
    long change =
        times(up ? policy.upFactor() : policy.downFactor(), lacking)
            .setScale(0, up ? RoundingMode.UP : RoundingMode.DOWN)
            .longValue();
    // No resize removes every worker, so a fraction of 1 lets none shrink the cluster.
    boolean allowed = up || policy.downFraction() < 1;
    BigDecimal least = times(up ? policy.upFraction() : policy.downFraction(), workers);
    return allowed && BigDecimal.valueOf(Math.abs(change)).compareTo(least) >= 0 ? change : 0;
  }

  /** Moves one node at a time toward the weights, and a secondary one on a tie. */
  static Workers split(
      DataprocPolicy policy, Workers from, long change, Workers least, Workers most) {
    int step = Long.signum(change);
    Workers limit = step > 0 ? most : least;
    Workers now = from;
    for (long moved = 0; moved < Math.abs(change) && !now.equals(limit); moved++) {
      var byPrimary = new Workers(now.primary + step, now.secondary);
      var bySecondary = new Workers(now.primary, now.secondary + step);
      boolean primary =
          now.secondary == limit.secondary
              || (now.primary != limit.primary
                  && imbalance(policy, byPrimary) < imbalance(policy, bySecondary));
      now = primary ? byPrimary : bySecondary;
    }
    return now;
  }

  private static long imbalance(DataprocPolicy policy, Workers workers) {
    return Math.abs(
        (long) workers.primary * policy.secondaryWeight()
            - (long) workers.secondary * policy.primaryWeight());
  }

  private static BigDecimal times(double factor, long count) {
    return BigDecimal.valueOf(factor).multiply(BigDecimal.valueOf(count));
  }
}
