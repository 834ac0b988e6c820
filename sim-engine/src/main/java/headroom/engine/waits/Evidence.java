package headroom.engine.waits;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The description of one limit, taken again whenever markedly more waits for it than ever before.
 */
final class Evidence {
  /** Describing is slow, so all evidence of a run shares an allowance. */
  static final class Allowance {
    private static final int CLOSE_LOOKS = 200;

    private static final long GLANCE_INTERVAL_MS = 8000;

    private int taken;

    /** Small runs watch demand at every judgement; large ones at every eighth second. */
    boolean watchesDemandAt(long nowMs) {
      return taken < CLOSE_LOOKS || nowMs % GLANCE_INTERVAL_MS == 0;
    }

    /** Small runs get the exact peak; in large ones the demand has to double. */
    boolean isWorthALook(long demandMb, long lastDemandMb) {
      boolean worth = demandMb > (taken < CLOSE_LOOKS ? lastDemandMb : 2 * lastDemandMb);
      taken += worth ? 1 : 0;
      return worth;
    }
  }

  private final Blame blame;
  private final Allowance allowance;
  private @Nullable Limit limit;
  private long atMs;
  private long describedDemandMb = -1;

  /** What waits for it, summed over the groups that were judged at {@code demandAtMs}. */
  private long demandMb;

  private long demandAtMs = -1;

  Evidence(Blame blame, Allowance allowance) {
    this.blame = blame;
    this.allowance = allowance;
  }

  /** Returns whether a cause's arithmetic differs between the users of a queue. */
  static boolean isPerUser(Cause cause) {
    return cause == Cause.USER_LIMIT
        || cause == Cause.USER_AM_LIMIT
        || cause == Cause.PARALLEL_APPS
        || cause == Cause.OFFER_FILTER;
  }

  boolean isTaken() {
    return limit != null;
  }

  void witness(WaitGroup group, Judge judge, long nowMs) {
    demandMb = (nowMs == demandAtMs ? demandMb : 0) + group.pendingMb();
    demandAtMs = nowMs;
    if (allowance.isWorthALook(demandMb, describedDemandMb)) {
      limit = judge.describe(group, blame);
      atMs = nowMs;
      describedDemandMb = demandMb;
    }
  }

  Limit limit() {
    return Objects.requireNonNull(limit);
  }

  long atMs() {
    return atMs;
  }
}
