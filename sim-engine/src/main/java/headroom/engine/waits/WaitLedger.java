package headroom.engine.waits;

import headroom.engine.cluster.Account;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Charges the time for which applications have an unmet request to causes. A group is judged when
 * it forms, and then at each whole second after a change.
 */
public final class WaitLedger {
  private static final long SECOND_MS = 1000;
  private static final Comparator<Blame> BLAME_ORDER =
      Comparator.comparing(Blame::cause)
          .thenComparing(Blame::resource)
          .thenComparing(Blame::property);

  /** Takes the time that one cause cost one queue since the last sample. */
  public interface CauseSink {
    void causeTime(long timeMs, String queue, Cause cause, long unmetMs);
  }

  private static final class Waiter {
    final App app;
    final Map<Blame, Long> chargedMs = new TreeMap<>(BLAME_ORDER);
    @Nullable WaitGroup group;
    long[] readingsOnEntryMs = {};
    boolean stale;

    Waiter(App app) {
      this.app = app;
    }
  }

  private static final class QueueBooks {
    final long[] msByCause = new long[Cause.values().length];
    final Map<Blame, Evidence> sharedEvidence = new HashMap<>();
    final Map<String, Map<Blame, BlameAccount>> byUser = new TreeMap<>();
  }

  private final Clock clock;
  private final Map<App, Waiter> waiters = new HashMap<>();
  private final List<Waiter> stale = new ArrayList<>();
  private final Map<WaitGroup.Key, WaitGroup> groups = new LinkedHashMap<>();
  private final Map<String, QueueBooks> queues = new TreeMap<>();
  private final Evidence.Allowance allowance = new Evidence.Allowance();
  private long seenVersion;
  private long judgementDueMs = Scenario.NEVER;

  /** The integral of free memory, up to {@code freeSinceMs}. */
  private double idleMbMs;

  private long freeMb;
  private long freeSinceMs;

  public WaitLedger(Clock clock) {
    this.clock = clock;
  }

  /** Notes that an application may have to change groups. */
  public void changed(App app) {
    Waiter waiter = waiters.computeIfAbsent(app, Waiter::new);
    if (!waiter.stale) {
      waiter.stale = true;
      stale.add(waiter);
    }
  }

  /** Returns when the next judgement is due. */
  public long nextMs() {
    return groups.isEmpty() ? Scenario.NEVER : judgementDueMs;
  }

  /** Brings the groups and their blames up to date, once all events of a millisecond are done. */
  public void endMillisecond(Cluster cluster, Judge judge) {
    long nowMs = clock.nowMs();
    if (cluster.version() != seenVersion) {
      seenVersion = cluster.version();
      idleMbMs = idleUntilNowMbMs();
      freeSinceMs = nowMs;
      freeMb = cluster.topology().freeMb();
      if (judgementDueMs == Scenario.NEVER || judgementDueMs < nowMs) {
        judgementDueMs = (nowMs + SECOND_MS - 1) / SECOND_MS * SECOND_MS;
      }
      if (!stale.isEmpty()) {
        regroup(judge);
      }
    }
    if (nowMs == judgementDueMs && !groups.isEmpty()) {
      judgeAll(judge, nowMs - cluster.grants().lastMs() < SECOND_MS);
    }
  }

  /** Being passed over and waiting for a heartbeat both lapse, even if nothing changes. */
  private void judgeAll(Judge judge, boolean anyJustServed) {
    boolean mayLapse = anyJustServed;
    for (WaitGroup group : groups.values()) {
      mayLapse |= judge(group, judge) == Cause.PACE;
    }
    judgementDueMs = mayLapse ? clock.nowMs() + SECOND_MS : Scenario.NEVER;
  }

  /** Closes an application's books, and returns its charges in the order of the causes. */
  public List<Charge> close(App app) {
    Waiter waiter = waiters.remove(app);
    if (waiter == null) {
      return List.of();
    }
    leave(waiter);
    waiter.stale = false;
    List<Charge> charges = new ArrayList<>();
    waiter.chargedMs.forEach((blame, ms) -> charges.add(new Charge(blame, ms)));
    return charges;
  }

  /** Hands over the time charged since the last call, by queue and cause. */
  public void flush(CauseSink sink) {
    groups.values().forEach(this::settle);
    Cause[] causes = Cause.values();
    queues.forEach(
        (queue, books) -> {
          for (int cause = 0; cause < causes.length; cause++) {
            if (books.msByCause[cause] > 0) {
              sink.causeTime(clock.nowMs(), queue, causes[cause], books.msByCause[cause]);
              books.msByCause[cause] = 0;
            }
          }
        });
  }

  /** Returns the totals of the run, by queue, user and blame. */
  public List<BoundLimit> boundLimits() {
    List<BoundLimit> limits = new ArrayList<>();
    queues.forEach(
        (queue, books) ->
            books.byUser.forEach(
                (user, accounts) ->
                    accounts
                        .values()
                        .forEach(account -> account.total(queue, user).ifPresent(limits::add))));
    return limits;
  }

  private void regroup(Judge judge) {
    for (Waiter waiter : stale) {
      if (waiter.stale) {
        waiter.stale = false;
        move(waiter);
      }
    }
    for (Waiter waiter : stale) {
      if (waiter.group != null && waiter.group.blame() == null) {
        judge(waiter.group, judge);
      }
    }
    stale.clear();
  }

  private void move(Waiter waiter) {
    App app = waiter.app;
    Request request = app.firstUnmet();
    if (request == null) {
      leave(waiter);
      return;
    }
    var key =
        new WaitGroup.Key(
            app.account(), request.size(), request.partition(), request.isMaster(), app.waitTag());
    if (waiter.group == null || !waiter.group.key().equals(key)) {
      leave(waiter);
      WaitGroup group = groups.computeIfAbsent(key, unused -> new WaitGroup(key, request));
      settle(group);
      group.add(app);
      waiter.group = group;
      waiter.readingsOnEntryMs = group.readings();
    }
  }

  private void leave(Waiter waiter) {
    WaitGroup group = waiter.group;
    if (group == null) {
      return;
    }
    settle(group);
    for (int i = 0; i < group.stopwatches.size(); i++) {
      WaitGroup.Stopwatch stopwatch = group.stopwatches.get(i);
      long ms =
          stopwatch.elapsedMs
              - (i < waiter.readingsOnEntryMs.length ? waiter.readingsOnEntryMs[i] : 0);
      if (ms > 0) {
        waiter.chargedMs.merge(stopwatch.account.blame, ms, Long::sum);
      }
    }
    group.remove(waiter.app);
    waiter.group = null;
    if (group.size() == 0) {
      groups.remove(group.key());
    }
  }

  private Cause judge(WaitGroup group, Judge judge) {
    Blame blame = judge.judge(group);
    boolean changed = !blame.equals(group.blame());
    if (changed) {
      settle(group);
      group.start(stopwatch(group, blame), clock.nowMs());
    }
    if (changed || allowance.watchesDemandAt(clock.nowMs())) {
      group.evidence().witness(group, judge, clock.nowMs());
    }
    return blame.cause();
  }

  private WaitGroup.Stopwatch stopwatch(WaitGroup group, Blame blame) {
    for (int i = 0; i < group.stopwatches.size(); i++) {
      WaitGroup.Stopwatch stopwatch = group.stopwatches.get(i);
      if (stopwatch.account.blame.equals(blame)) {
        return stopwatch;
      }
    }
    Account owner = group.key().account();
    QueueBooks books = queues.computeIfAbsent(owner.queue(), unused -> new QueueBooks());
    BlameAccount account =
        books
            .byUser
            .computeIfAbsent(owner.user(), unused -> new TreeMap<>(BLAME_ORDER))
            .computeIfAbsent(
                blame, unused -> new BlameAccount(blame, evidence(books, blame), books.msByCause));
    var stopwatch = new WaitGroup.Stopwatch(account);
    group.stopwatches.add(stopwatch);
    return stopwatch;
  }

  private Evidence evidence(QueueBooks books, Blame blame) {
    return Evidence.isPerUser(blame.cause())
        ? new Evidence(blame, allowance)
        : books.sharedEvidence.computeIfAbsent(blame, unused -> new Evidence(blame, allowance));
  }

  private void settle(WaitGroup group) {
    group.settle(clock.nowMs(), idleUntilNowMbMs());
  }

  private double idleUntilNowMbMs() {
    return idleMbMs + (double) freeMb * (clock.nowMs() - freeSinceMs);
  }
}
