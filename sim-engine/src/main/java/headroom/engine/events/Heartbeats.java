package headroom.engine.events;

import headroom.engine.spec.Scenario;
import headroom.engine.spec.TimingShift;

/**
 * The periodic heartbeats of numbered nodes, of which only those that can decide something are
 * delivered. A scheduler that finds nothing to do says what would have to change:
 *
 * <ul>
 *   <li>this node: {@link #skipUntilNodeChanges}, ended by {@link #nodeChanged};
 *   <li>this node or the demand: {@link #skipUntilAnyChange}, also ended by {@link #demandChanged};
 *   <li>the demand, whatever the node: {@link #skipAll}, ended only by {@link #demandChanged}.
 * </ul>
 *
 * <p>{@link #count} lets it catch up on the side effects of the heartbeats that were skipped.
 */
public final class Heartbeats {
  private static final int NONE = -1;

  /** A moment in the sequence of heartbeats. It is reused, so that taking one makes no garbage. */
  public static final class Mark {
    private long cycle;
    private int nextRank;
    private long swept;
  }

  private final int intervalMs;
  private final boolean deliverAll;

  /**
   * A node's phase is its millisecond within each interval. Its rank is its place by phase, then
   * number.
   */
  private final int[] nodeAtRank;

  private final int[] rankOfNode;
  private final int[] phaseAtRank;
  private final int[] firstRankFromPhase;

  // Sets of nodes, by rank.
  private final CyclicBits present;
  private final CyclicBits unskipped;
  private final CyclicBits skippedUntilAnyChange;
  private final CyclicBits mustDeliver;
  private final CyclicBits draining;

  /** By number: the nodes that heartbeat in this millisecond whatever their phase. */
  private final CyclicBits extra;

  private int extras;
  private int firstExtra = NONE;
  private boolean skippingAll;
  private boolean anySkippedUntilAnyChange;
  private boolean deliveringRegular;

  /** The number of the present interval, from 0. */
  private long cycle;

  private long cycleStartMs;
  private int phase;

  /** Ranks below this one have had their heartbeat in this cycle. */
  private int nextRank;

  /** The heartbeats that sweeps have added; modulo the nodes, the rank that is next. */
  private long swept;

  private long sweepEnd;

  /**
   * Makes the schedule of nodes that are not yet present. {@code deliverAll} turns skipping off.
   */
  public Heartbeats(int nodes, int intervalMs, boolean deliverAll) {
    this(nodes, intervalMs, deliverAll, TimingShift.NONE);
  }

  /** Makes the same schedule, in which a shift gives each node a random phase. */
  public Heartbeats(int nodes, int intervalMs, boolean deliverAll, TimingShift shift) {
    this.intervalMs = intervalMs;
    this.deliverAll = deliverAll;
    firstRankFromPhase = new int[intervalMs + 1];
    int[] phaseOfNode = new int[nodes];
    for (int node = 0; node < nodes; node++) {
      phaseOfNode[node] =
          shift.isNone() ? phaseOf(node, intervalMs) : shift.random(node).nextInt(intervalMs);
      firstRankFromPhase[phaseOfNode[node] + 1]++;
    }
    for (int ms = 0; ms < intervalMs; ms++) {
      firstRankFromPhase[ms + 1] += firstRankFromPhase[ms];
    }
    nodeAtRank = new int[nodes];
    rankOfNode = new int[nodes];
    phaseAtRank = new int[nodes];
    int[] freeRank = firstRankFromPhase.clone();
    for (int node = 0; node < nodes; node++) {
      int rank = freeRank[phaseOfNode[node]]++;
      nodeAtRank[rank] = node;
      rankOfNode[node] = rank;
      phaseAtRank[rank] = phaseOfNode[node];
    }
    present = new CyclicBits(nodes);
    unskipped = new CyclicBits(nodes);
    skippedUntilAnyChange = new CyclicBits(nodes);
    mustDeliver = new CyclicBits(nodes);
    draining = new CyclicBits(nodes);
    extra = new CyclicBits(nodes);
  }

  /** Spreads nodes evenly over the interval, by the golden ratio. */
  static int phaseOf(int node, int intervalMs) {
    return (int) (node * 618_034L % 1_000_000 * intervalMs / 1_000_000);
  }

  /** Moves to the start of a later millisecond. */
  public void advanceTo(long nowMs) {
    if (nowMs - cycleStartMs >= intervalMs) {
      cycle = nowMs / intervalMs;
      cycleStartMs = cycle * intervalMs;
    }
    phase = (int) (nowMs - cycleStartMs);
    nextRank = firstRankFromPhase[phase];
  }

  public void join(int node) {
    present.set(rankOfNode[node]);
    nodeChanged(node);
  }

  public void leave(int node) {
    int rank = rankOfNode[node];
    present.clear(rank);
    unskipped.clear(rank);
    skippedUntilAnyChange.clear(rank);
    mustDeliver.clear(rank);
  }

  /** Makes a node heartbeat in this millisecond, whatever its phase, skipped or not. */
  public void heartbeatNow(int node) {
    if (!extra.get(node)) {
      extra.set(node);
      firstExtra = extras++ == 0 ? node : Math.min(firstExtra, node);
    }
  }

  /** Skips a node's heartbeats until {@link #nodeChanged}. */
  public void skipUntilNodeChanges(int node) {
    if (!deliverAll) {
      unskipped.clear(rankOfNode[node]);
      skippedUntilAnyChange.clear(rankOfNode[node]);
      mustDeliver.clear(rankOfNode[node]);
    }
  }

  /** Skips a node's heartbeats until {@link #nodeChanged} or {@link #demandChanged}. */
  public void skipUntilAnyChange(int node) {
    if (!deliverAll) {
      skipUntilNodeChanges(node);
      skippedUntilAnyChange.set(rankOfNode[node]);
      anySkippedUntilAnyChange = true;
    }
  }

  /** Stops skipping a node's heartbeats, unless {@link #skipAll} holds. */
  public void nodeChanged(int node) {
    if (present.get(rankOfNode[node])) {
      unskipped.set(rankOfNode[node]);
    }
  }

  /** Stops skipping a node's heartbeats, and delivers the next even if {@link #skipAll} holds. */
  public void deliverNext(int node) {
    if (present.get(rankOfNode[node])) {
      unskipped.set(rankOfNode[node]);
      mustDeliver.set(rankOfNode[node]);
    }
  }

  public void setDraining(int node, boolean isDraining) {
    if (isDraining) {
      draining.set(rankOfNode[node]);
    } else {
      draining.clear(rankOfNode[node]);
    }
  }

  /** Delivers the next heartbeat that any draining node sends. There must be such a node. */
  public void deliverNextOfDraining() {
    int from = nextRank % nodeAtRank.length;
    deliverNext(nodeAtRank[(from + draining.distanceToNext(from)) % nodeAtRank.length]);
  }

  /** Skips all heartbeats, but for those of {@link #heartbeatNow} and {@link #deliverNext}. */
  public void skipAll() {
    skippingAll = !deliverAll;
  }

  /** Ends {@link #skipAll} and every {@link #skipUntilAnyChange}. */
  public void demandChanged() {
    skippingAll = false;
    if (anySkippedUntilAnyChange) {
      anySkippedUntilAnyChange = false;
      unskipped.takeAll(skippedUntilAnyChange);
    }
  }

  /**
   * Returns how many regular heartbeats the node has had, delivered or not, the one being delivered
   * included. Only differences mean anything. One of {@link #heartbeatNow} that is out of phase
   * does not count.
   */
  public long count(int node) {
    return countAt(rankOfNode[node], cycle, nextRank, swept);
  }

  /** Sets a mark to now. */
  public void mark(Mark mark) {
    mark.cycle = cycle;
    mark.nextRank = nextRank;
    mark.swept = swept;
  }

  /** Returns by how much {@link #count} has risen since a mark. */
  public long countSince(Mark mark, int node) {
    return count(node) - countAt(rankOfNode[node], mark.cycle, mark.nextRank, mark.swept);
  }

  /** Returns a number of regular heartbeats that every node has had since a mark. */
  public long minCountSince(Mark mark) {
    long count = cycle - mark.cycle - (nextRank < mark.nextRank ? 1 : 0);
    return swept == mark.swept ? count : count + (swept - mark.swept) / nodeAtRank.length;
  }

  /** Returns a number of regular heartbeats that no node has exceeded since a mark. */
  public long maxCountSince(Mark mark) {
    return minCountSince(mark) + (swept == mark.swept ? 1 : 2);
  }

  /** Returns whether the heartbeat being delivered counts toward {@link #count}. */
  public boolean deliveringRegular() {
    return deliveringRegular;
  }

  public int intervalMs() {
    return intervalMs;
  }

  private long countAt(int rank, long atCycle, int atRank, long atSwept) {
    long count = atCycle + (rank < atRank ? 1 : 0);
    return atSwept == 0
        ? count
        : count + (atSwept + nodeAtRank.length - 1 - rank) / nodeAtRank.length;
  }

  /** Takes the next node that heartbeats in this millisecond, by number, or returns -1. */
  public int poll() {
    int endRank = firstRankFromPhase[phase + 1];
    int rank = nextRank == endRank ? NONE : delivered().next(nextRank);
    int node = rank == NONE || rank >= endRank ? NONE : nodeAtRank[rank];
    if (firstExtra != NONE && (node == NONE || firstExtra <= node)) {
      node = firstExtra;
      extra.clear(node);
      firstExtra = --extras == 0 ? NONE : extra.next(node);
    }
    if (node == NONE) {
      nextRank = endRank;
      return NONE;
    }
    while (nextRank < endRank && nodeAtRank[nextRank] <= node) {
      nextRank++;
    }
    deliveringRegular = phaseAtRank[rankOfNode[node]] == phase;
    mustDeliver.clear(rankOfNode[node]);
    return node;
  }

  /** Gives every node one more heartbeat, in a ring that starts where the last sweep stopped. */
  public void extendSweep() {
    sweepEnd = swept + nodeAtRank.length;
  }

  /** Takes the next node of the sweep, or returns -1 at its end. */
  public int pollSweep() {
    int skipped =
        swept == sweepEnd ? NONE : delivered().distanceToNext((int) (swept % nodeAtRank.length));
    if (skipped == NONE || swept + skipped >= sweepEnd) {
      swept = sweepEnd;
      return NONE;
    }
    int rank = (int) ((swept + skipped) % nodeAtRank.length);
    swept += skipped + 1;
    mustDeliver.clear(rank);
    deliveringRegular = true;
    return nodeAtRank[rank];
  }

  /** Returns the next time after this millisecond at which a heartbeat is to be delivered. */
  public long nextMs() {
    CyclicBits delivered = delivered();
    int rank = delivered.next(firstRankFromPhase[phase + 1]);
    if (rank != NONE) {
      return cycleStartMs + phaseAtRank[rank];
    }
    rank = delivered.next(0);
    return rank == NONE ? Scenario.NEVER : cycleStartMs + intervalMs + phaseAtRank[rank];
  }

  private CyclicBits delivered() {
    return skippingAll ? mustDeliver : unskipped;
  }
}
