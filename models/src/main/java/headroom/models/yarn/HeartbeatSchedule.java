package headroom.models.yarn;

import headroom.engine.cluster.Container;
import headroom.engine.events.Event;
import headroom.models.apps.MasterTiming;

/**
 * When one master heartbeats. After the one that is planned, they come at its interval. Only those
 * that are required are queued: one in which it would learn and say nothing is skipped.
 */
final class HeartbeatSchedule {
  /** An entry in the ResourceManager's queue. It is replaced if its heartbeat has to move. */
  static final class QueuedHeartbeat extends Event {
    final ApplicationMaster master;
    private final int appNumber;
    private boolean queued;
    private boolean obsolete;

    private QueuedHeartbeat(ApplicationMaster master, int appNumber) {
      this.master = master;
      this.appNumber = appNumber;
    }

    @Override
    protected long order() {
      return appNumber;
    }

    @Override
    protected boolean isObsolete() {
      return obsolete;
    }
  }

  private final ResourceManager manager;
  private final MasterTiming timing;
  private QueuedHeartbeat entry;
  private long firstMs;
  private long plannedMs;

  /** The last heartbeat before the planned one, or {@link Container#NOT_YET}. */
  private long previousMs;

  /** The gap after the next heartbeat that leaves requests open. */
  private long openGapMs;

  HeartbeatSchedule(ResourceManager manager, ApplicationMaster master, MasterTiming timing) {
    this.manager = manager;
    this.timing = timing;
    entry = new QueuedHeartbeat(master, master.app().number());
  }

  /** Plans the first heartbeat of a master that has just been launched, and returns its time. */
  long start() {
    firstMs = Math.max(earliestMs(), nowMs() + Math.max(1, timing.startupMs()));
    plannedMs = firstMs;
    previousMs = Container.NOT_YET;
    openGapMs = timing.initialIntervalMs();
    return firstMs;
  }

  /** Makes sure that the next heartbeat is not skipped. */
  void require() {
    if (!entry.queued) {
      entry.queued = true;
      manager.dueMasters.add(entry, firstFrom(earliestMs()));
    }
  }

  /** Moves the next heartbeat to now, unless it is the first. */
  void bringForward() {
    cancel();
    previousMs = lastBefore(earliestMs());
    plannedMs = Math.max(firstMs, earliestMs());
    openGapMs = timing.initialIntervalMs();
    require();
  }

  void cancel() {
    if (entry.queued) {
      entry.obsolete = true;
      entry = new QueuedHeartbeat(entry.master, entry.appNumber);
    }
  }

  /** The queued heartbeat has begun. What is required from here on comes after it. */
  void taken() {
    entry.queued = false;
  }

  /** Plans the heartbeat after the present one. Mirrors Spark's reporter thread. */
  void planNext(boolean requestsAreOpen) {
    long gapMs = requestsAreOpen ? openGapMs : timing.intervalMs();
    openGapMs =
        requestsAreOpen ? Math.min(2 * gapMs, timing.intervalMs()) : timing.initialIntervalMs();
    previousMs = nowMs();
    plannedMs = nowMs() + gapMs;
    // Each of the shorter gaps sets the next, so none of them can be skipped.
    if (gapMs < timing.intervalMs()) {
      cancel();
      require();
    }
  }

  /** Returns whether a heartbeat has been completed, skipped or not, since a mark. */
  boolean happenedSince(MasterHeartbeats.Mark mark) {
    long lastMs =
        lastBefore(nowMs() + (entry.appNumber < manager.masterHeartbeats.lastNumber ? 1 : 0));
    return lastMs != Container.NOT_YET
        && (lastMs > mark.ms || (lastMs == mark.ms && entry.appNumber > mark.lastNumber));
  }

  private long earliestMs() {
    return nowMs() + (entry.appNumber <= manager.masterHeartbeats.lastNumber ? 1 : 0);
  }

  private long firstFrom(long timeMs) {
    return timeMs <= plannedMs
        ? plannedMs
        : timeMs + Math.floorMod(plannedMs - timeMs, timing.intervalMs());
  }

  private long lastBefore(long timeMs) {
    return timeMs <= plannedMs ? previousMs : firstFrom(timeMs) - timing.intervalMs();
  }

  private long nowMs() {
    return manager.cluster.nowMs();
  }
}
