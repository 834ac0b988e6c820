package headroom.engine.waits;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Request;
import headroom.engine.cluster.UserTotals;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitHistory.CauseChange;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applications that wait for the same reason, because they agree in queue, user, wait tag and first
 * pending request. The group keeps the time under each reason, and a member is charged what was
 * added while it belonged. So a change of reason costs the same for any number of members.
 */
public final class WaitGroup {
  record GroupKey(UserTotals user, Request request, int tag) {
    // By hand, because the generated methods take long to start up and to compile.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof GroupKey that
          && user == that.user
          && tag == that.tag
          && request.size().equals(that.request.size())
          && request.partition() == that.request.partition()
          && request.isMaster() == that.request.isMaster();
    }

    @Override
    public int hashCode() {
      return (user.hashCode() * 31 + request.size().hashCode()) * 31 + tag;
    }
  }

  /** The time that the group has spent under one reason. */
  static final class ReasonTime {
    final ReasonTotal total;
    long elapsedMs;

    ReasonTime(ReasonTotal total) {
      this.total = total;
    }
  }

  final GroupKey key;

  /** In the order in which the reasons first held. */
  final List<ReasonTime> times = new ArrayList<>(2);

  CauseChange latestChange = new CauseChange(null, 0);

  private final Set<App> members = new LinkedHashSet<>();
  private @Nullable ReasonTime current;
  private @Nullable WaitReason reason;
  private @Nullable Object notes;
  private int size;
  private long chargedUntilMs;
  private double chargedIdleMbMs;
  private long awaitsTurnSinceMs = Scenario.NEVER;

  WaitGroup(GroupKey key) {
    this.key = key;
  }

  /** Returns the member that has waited longest. */
  public App app() {
    return members.iterator().next();
  }

  /** Returns one member's request. All agree in size, partition and whether it is for a master. */
  public Request request() {
    return key.request;
  }

  /** Returns what its members were given by {@code Cluster.setWaitTag}. */
  public int tag() {
    return key.tag;
  }

  /** Returns the number of applications. */
  public int size() {
    return size;
  }

  /** Returns since when its cause has been behind or pace, or {@link Scenario#NEVER}. */
  public long awaitsTurnSinceMs() {
    return awaitsTurnSinceMs;
  }

  /** Keeps what an explainer has worked out, until a member leaves. */
  public void keepNotes(Object found) {
    notes = found;
  }

  public @Nullable Object notes() {
    return notes;
  }

  /** Returns why it waits, once that has been found. */
  @Nullable WaitReason reason() {
    return reason;
  }

  PeakEvidence evidence() {
    return Objects.requireNonNull(current).total.evidence;
  }

  /** Charges its time to another reason from now on. */
  void setReason(WaitReason reason, ReasonTotals totals, long nowMs) {
    this.reason = reason;
    current = timeUnder(reason, totals);
    if (reason.cause() != latestChange.cause) {
      latestChange = latestChange.then(reason.cause(), nowMs);
    }
    awaitsTurnSinceMs =
        reason.cause().isWaitForTurn() ? Math.min(awaitsTurnSinceMs, nowMs) : Scenario.NEVER;
  }

  /** Returns the memory of the containers that its members wait for. */
  long pendingMb() {
    // Most of a long backlog waits for one master each, and need not be gone through.
    long containers =
        request().isMaster()
            ? size()
            : members.stream().mapToLong(WaitGroup::pendingContainers).sum();
    return containers * Math.max(1, request().size().memoryMb());
  }

  void add(App app) {
    members.add(app);
    size++;
  }

  void remove(App app) {
    members.remove(app);
    size--;
    notes = null;
  }

  /** Charges the time since the last call. It takes the integral of the cluster's free memory. */
  void chargeUntil(long nowMs, double idleMbMs) {
    if (current != null) {
      current.elapsedMs += nowMs - chargedUntilMs;
      current.total.charge(
          (nowMs - chargedUntilMs) * size(), (idleMbMs - chargedIdleMbMs) * size());
    }
    chargedUntilMs = nowMs;
    chargedIdleMbMs = idleMbMs;
  }

  private ReasonTime timeUnder(WaitReason reason, ReasonTotals totals) {
    for (ReasonTime time : times) {
      if (time.total.reason.equals(reason)) {
        return time;
      }
    }
    times.add(new ReasonTime(totals.of(key.user, reason)));
    return times.get(times.size() - 1);
  }

  private static int pendingContainers(App app) {
    return app.pending(Objects.requireNonNull(app.firstPending()).kind());
  }
}
