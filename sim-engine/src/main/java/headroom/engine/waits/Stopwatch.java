package headroom.engine.waits;

import org.jspecify.annotations.Nullable;

/** The time that one {@link WaitGroup} has been charged to one blame. */
final class Stopwatch {
  final Blame blame;

  /** The group's stopwatch that was made before this one. */
  final @Nullable Stopwatch earlier;

  /** Its place among the group's stopwatches, from 0. */
  final int place;

  long elapsedMs;

  private final BlameAccount account;

  /** Summed over the members. The account lies elsewhere in memory, so it hears only at a flush. */
  private long unpostedMs;

  private double unpostedIdleMbMs;

  Stopwatch(Blame blame, BlameAccount account, @Nullable Stopwatch earlier) {
    this.blame = blame;
    this.account = account;
    this.earlier = earlier;
    place = earlier == null ? 0 : earlier.place + 1;
  }

  Evidence evidence() {
    return account.evidence;
  }

  void advance(long ms, double idleMbMs, int members) {
    elapsedMs += ms;
    unpostedMs += ms * members;
    unpostedIdleMbMs += idleMbMs * members;
  }

  /** Passes on to the account what it has not heard of. */
  void post() {
    if (unpostedMs > 0) {
      account.charge(unpostedMs, unpostedIdleMbMs);
      unpostedMs = 0;
      unpostedIdleMbMs = 0;
    }
  }
}
