package headroom.engine.waits;

import headroom.engine.cluster.Account;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Partition;
import headroom.engine.cluster.Request;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applications that wait for the same reason, because they agree in queue, user, wait tag and first
 * unmet request. It keeps a stopwatch for each blame; a member is charged the difference between
 * the readings at which it came and went, so a judgement costs the same for any number of members.
 */
public final class WaitGroup {
  private final Key key;
  private final Request request;
  private final Set<App> members = new LinkedHashSet<>();
  final List<Stopwatch> stopwatches = new ArrayList<>();
  private @Nullable Stopwatch running;
  private @Nullable Blame blame;
  private long settledMs;
  private double settledIdleMbMs;
  private @Nullable App first;
  private @Nullable Object attachment;

  // These repeat what the key and the members say, so that a judgement need not fetch them.
  private final int tag;
  private int size;
  private long awaitsTurnSinceMs = Scenario.NEVER;

  static final class Stopwatch {
    final BlameAccount account;
    long elapsedMs;

    Stopwatch(BlameAccount account) {
      this.account = account;
    }
  }

  record Key(Account account, Resources size, Partition partition, boolean master, int tag) {
    // By hand, because the generated methods are slow until they are compiled, and this is hot.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && account == that.account
          && size.equals(that.size)
          && partition == that.partition
          && master == that.master
          && tag == that.tag;
    }

    @Override
    public int hashCode() {
      return (account.hashCode() * 31 + size.hashCode()) * 31 + tag;
    }
  }

  WaitGroup(Key key, Request request) {
    this.key = key;
    this.request = request;
    tag = key.tag;
  }

  /** Returns the member that has waited longest. */
  public App app() {
    if (first == null) {
      first = members.iterator().next();
    }
    return first;
  }

  /** Returns a request of the size, partition and kind that all members wait for. */
  public Request request() {
    return request;
  }

  public int tag() {
    return tag;
  }

  /** Returns the number of applications. */
  public int size() {
    return size;
  }

  /** Returns since when it has had room and no limit, or {@link Scenario#NEVER}. */
  public long awaitsTurnSinceMs() {
    return awaitsTurnSinceMs;
  }

  /** Keeps a judge's notes on it, until a member leaves. */
  public void attach(Object notes) {
    attachment = notes;
  }

  public @Nullable Object attachment() {
    return attachment;
  }

  /** Returns what its time is being charged to, once it has been judged. */
  @Nullable Blame blame() {
    return blame;
  }

  Evidence evidence() {
    return Objects.requireNonNull(running).account.evidence;
  }

  /** Charges its time to another blame from now on. */
  void start(Stopwatch stopwatch, long nowMs) {
    running = stopwatch;
    blame = stopwatch.account.blame;
    awaitsTurnSinceMs =
        blame.cause().isWaitForTurn() ? Math.min(awaitsTurnSinceMs, nowMs) : Scenario.NEVER;
  }

  /** Returns about what it waits for, taking all members to want as much as the first. */
  long pendingMb() {
    Request first = app().firstUnmet();
    return first == null ? 0 : request.size().memoryMb() * app().unmet(first.stage()) * size();
  }

  Key key() {
    return key;
  }

  void add(App app) {
    members.add(app);
    size++;
  }

  void remove(App app) {
    members.remove(app);
    size--;
    first = null;
    attachment = null;
  }

  /** Charges the time since the last call to the running stopwatch. */
  void settle(long nowMs, double idleMbMs) {
    if (running != null) {
      running.elapsedMs += nowMs - settledMs;
      running.account.charge((nowMs - settledMs) * size(), (idleMbMs - settledIdleMbMs) * size());
    }
    settledMs = nowMs;
    settledIdleMbMs = idleMbMs;
  }

  long[] readings() {
    long[] readingsMs = new long[stopwatches.size()];
    for (int i = 0; i < readingsMs.length; i++) {
      readingsMs[i] = stopwatches.get(i).elapsedMs;
    }
    return readingsMs;
  }
}
