package headroom.engine.waits;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The running totals and the evidence of one blame, for one user in one queue. */
final class BlameAccount {
  final Blame blame;

  /** The queue's time since the last sample, by cause. */
  private final long[] queueMsByCause;

  private long unmetMs;
  private double idleMbMs;
  private @Nullable Limit evidence;
  private long evidenceMs;
  private long evidenceWeight;

  BlameAccount(Blame blame, long[] queueMsByCause) {
    this.blame = blame;
    this.queueMsByCause = queueMsByCause;
  }

  void charge(long ms, double idleMeanwhileMbMs) {
    unmetMs += ms;
    idleMbMs += idleMeanwhileMbMs;
    queueMsByCause[blame.cause().ordinal()] += ms;
  }

  /** Takes new evidence if a quarter more is pending than ever before, which happens seldom. */
  void witness(WaitGroup group, Judge judge, long nowMs) {
    long weight = group.key().account().pending().memoryMb();
    if (evidence == null || weight > evidenceWeight + evidenceWeight / 4) {
      evidence = judge.describe(group, blame);
      evidenceMs = nowMs;
      evidenceWeight = weight;
    }
  }

  Optional<BoundLimit> total(String queue, String user) {
    return unmetMs == 0 || evidence == null
        ? Optional.empty()
        : Optional.of(
            new BoundLimit(
                queue, user, blame, unmetMs, Math.round(idleMbMs / unmetMs), evidenceMs, evidence));
  }
}
