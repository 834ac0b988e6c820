package headroom.engine.waits;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Charges the time for which applications have a pending request to reasons. A group's reason is
 * found when the group forms, and again at each whole second after a change.
 */
public final class WaitTracker {
  private static final long SECOND_MS = 1000;

  /** Takes the time that one cause cost one queue since the last sample. */
  public interface CauseSink {
    void causeTime(long timeMs, String queue, Cause cause, long unmetMs);
  }

  private final Clock clock;
  private final Map<App, WaitingApp> byApp = new HashMap<>();
  private final List<WaitingApp> stale = new ArrayList<>();

  private final Map<WaitGroup.GroupKey, WaitGroup> groups = new HashMap<>();

  /** In order of forming, with those that have emptied since the last pass. */
  private final List<WaitGroup> inOrderOfForming = new ArrayList<>();

  private final PeakSurvey survey = new PeakSurvey();
  private final ReasonTotals totals = new ReasonTotals();
  private long seenVersion;
  private long updateDueMs = Scenario.NEVER;

  /** The integral of free memory, up to {@code freeSinceMs}. */
  private double idleMbMs;

  private long freeMb;
  private long freeSinceMs;

  public WaitTracker(Clock clock) {
    this.clock = clock;
  }

  /** Notes that an application may have to change groups. */
  public void changed(App app) {
    WaitingApp waiting = byApp.computeIfAbsent(app, WaitingApp::new);
    if (!waiting.stale) {
      waiting.stale = true;
      stale.add(waiting);
    }
  }

  /** Returns when the reasons are next to be found again. */
  public long nextMs() {
    return groups.isEmpty() ? Scenario.NEVER : updateDueMs;
  }

  /** Brings the groups and their reasons up to date, once all events of a millisecond are done. */
  public void endMillisecond(Cluster cluster, WaitExplainer explainer) {
    long nowMs = clock.nowMs();
    if (cluster.version() != seenVersion) {
      seenVersion = cluster.version();
      idleMbMs = idleUntilNowMbMs();
      freeSinceMs = nowMs;
      freeMb = cluster.topology().freeMb();
      updateDueMs = (nowMs + SECOND_MS - 1) / SECOND_MS * SECOND_MS;
      if (!stale.isEmpty()) {
        regroup(explainer);
      }
    }
    if (nowMs == updateDueMs && !groups.isEmpty()) {
      updateAll(explainer, nowMs - cluster.allocations().lastMs() < SECOND_MS);
    }
  }

  /** The causes behind and pace can end by the passing of time alone. */
  private void updateAll(WaitExplainer explainer, boolean anyJustServed) {
    boolean mayLapse = anyJustServed;
    dropEmptied();
    for (int i = 0; i < inOrderOfForming.size(); i++) {
      mayLapse |= update(inOrderOfForming.get(i), explainer) == Cause.PACE;
    }
    survey.run(inOrderOfForming, explainer, clock.nowMs());
    updateDueMs = mayLapse ? clock.nowMs() + SECOND_MS : survey.nextMs();
  }

  /** Returns when an application waited. It is complete once the application has been closed. */
  public WaitHistory history(App app) {
    WaitingApp waiting = byApp.get(app);
    return waiting == null ? new WaitHistory() : waiting.history;
  }

  /** Forgets an application that has ended, and returns its charges in the order of the causes. */
  public List<Charge> close(App app) {
    WaitingApp waiting = byApp.remove(app);
    if (waiting == null) {
      return List.of();
    }
    leave(waiting);
    waiting.stale = false;
    return waiting.charges();
  }

  /** Hands over the time charged since the last call, by queue and cause. */
  public void flush(CauseSink sink) {
    dropEmptied();
    inOrderOfForming.forEach(this::charge);
    totals.flush(clock.nowMs(), sink);
  }

  /** Returns the totals of the run up to the last flush, by queue, user and reason. */
  public List<BoundLimit> boundLimits() {
    return totals.totals();
  }

  private void dropEmptied() {
    inOrderOfForming.removeIf(group -> group.size() == 0);
  }

  private void regroup(WaitExplainer explainer) {
    for (WaitingApp waiting : stale) {
      if (waiting.stale) {
        waiting.stale = false;
        move(waiting);
      }
    }
    for (WaitingApp waiting : stale) {
      WaitGroup group = waiting.group;
      if (group != null && group.reason() == null) {
        update(group, explainer);
      }
    }
    stale.clear();
  }

  private void move(WaitingApp waiting) {
    App app = waiting.app;
    Request request = app.firstPending();
    if (request == null) {
      leave(waiting);
      return;
    }
    var key = new WaitGroup.GroupKey(app.userTotals(), request, app.waitTag());
    WaitGroup group = waiting.group;
    if (group == null || !group.key.equals(key)) {
      leave(waiting);
      group = groups.get(key);
      if (group == null) {
        group = new WaitGroup(key);
        groups.put(key, group);
        inOrderOfForming.add(group);
      }
      charge(group);
      waiting.enter(group, clock.nowMs());
    }
  }

  private void leave(WaitingApp waiting) {
    WaitGroup group = waiting.group;
    if (group == null) {
      return;
    }
    charge(group);
    waiting.leave(clock.nowMs());
    if (group.size() == 0) {

      groups.remove(group.key);
    }
  }

  private Cause update(WaitGroup group, WaitExplainer explainer) {
    long nowMs = clock.nowMs();
    WaitReason reason = explainer.reasonFor(group);

    if (!Objects.equals(reason, group.reason())) {
      charge(group);
      group.setReason(reason, totals, nowMs);
      survey.describeIfNew(group, explainer, nowMs);
    }

    return reason.cause();
  }

  private void charge(WaitGroup group) {
    group.chargeUntil(clock.nowMs(), idleUntilNowMbMs());
  }

  private double idleUntilNowMbMs() {
    return idleMbMs + (double) freeMb * (clock.nowMs() - freeSinceMs);
  }
}
