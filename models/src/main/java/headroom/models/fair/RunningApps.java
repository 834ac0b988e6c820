package headroom.models.fair;

import headroom.engine.cluster.Cluster;
import headroom.models.fair.config.Allocations;
import headroom.models.fair.config.Bound;
import headroom.models.order.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds applications back under {@code maxRunningApps}, and lets them run as others end. */
final class RunningApps {
  /** The wait tag of an application that is held back. */
  private static final int HELD_BACK = 1;

  /** One user's applications, in all queues. */
  static final class User {
    final Bound<Integer> limit;
    final Set<Attempt> heldBack = new LinkedHashSet<>();
    int runnable;

    User(Bound<Integer> limit) {
      this.limit = limit;
    }

    boolean isAtLimit() {
      return runnable >= limit.value();
    }
  }

  private final Allocations allocations;
  private final Cluster cluster;
  private final Map<String, User> users = new HashMap<>();
  private int heldBack;

  RunningApps(Allocations allocations, Cluster cluster) {
    this.allocations = allocations;
    this.cluster = cluster;
  }

  User user(String name) {
    return users.computeIfAbsent(name, unused -> new User(allocations.maxRunningAppsOf(name)));
  }

  void add(Attempt attempt) {
    if (mayRun(attempt)) {
      run(attempt);
    } else {
      heldBack++;
      attempt.leaf.heldBack.add(attempt);
      attempt.user.heldBack.add(attempt);
      cluster.setWaitTag(attempt.master.app(), HELD_BACK);
    }
  }

  /** Takes an attempt that has run and ended. One that is held back has no master to end it. */
  void remove(Attempt ended) {
    ended.user.runnable--;
    if (heldBack > 0) {
      for (Attempt attempt : runSuccessors(ended.user, highestJustBelowLimit(ended.leaf))) {
        heldBack--;
        attempt.leaf.heldBack.remove(attempt);
        attempt.user.heldBack.remove(attempt);
      }
    }
  }

  /** Goes through those that a queue's or a user's limit has held, oldest first. */
  private List<Attempt> runSuccessors(User user, @Nullable FairQueue freed) {
    // This very heap, filled in this order, breaks ties between lists as Hadoop does.
    PriorityQueue<Cursor<Attempt>> lists = new PriorityQueue<>(Cursor.byHead(Attempt::startMs));
    if (freed != null) {
      gather(freed, lists);
    }
    boolean userFreed = user.runnable == user.limit.value() - 1;
    Cursor<Attempt> ofUser = new Cursor<>(userFreed ? user.heldBack : Set.of());
    if (userFreed) {
      lists.add(ofUser);
    }
    List<Attempt> started = new ArrayList<>();
    while (freed != null && !freed.isAtAppLimit() && lists.element().head() != null) {
      Cursor<Attempt> earliest = lists.remove();
      tryNext(earliest, started);
      lists.add(earliest);
    }
    while (ofUser.head() != null && !user.isAtLimit()) {
      tryNext(ofUser, started);
    }
    return started;
  }

  private void tryNext(Cursor<Attempt> list, List<Attempt> started) {
    Attempt attempt = Objects.requireNonNull(list.head());
    if (!attempt.isRunnable() && mayRun(attempt)) {
      run(attempt);
      started.add(attempt);
    }
    list.advance();
  }

  private static void gather(FairQueue queue, PriorityQueue<Cursor<Attempt>> lists) {
    if (queue.isAtAppLimit()) {
      return;
    }
    if (queue instanceof LeafQueue leaf) {
      lists.add(new Cursor<>(leaf.heldBack));
    } else if (queue instanceof ParentQueue parent) {
      parent.children.forEach(child -> gather(child, lists));
    }
  }

  private static @Nullable FairQueue highestJustBelowLimit(LeafQueue leaf) {
    FairQueue highest = null;
    for (FairQueue queue = leaf; queue != null; queue = queue.parent) {
      if (queue.runnableApps() == queue.settings.maxRunningApps().value() - 1) {
        highest = queue;
      }
    }
    return highest;
  }

  private static boolean mayRun(Attempt attempt) {
    return !attempt.user.isAtLimit() && attempt.leaf.firstAtAppLimit() == null;
  }

  private void run(Attempt attempt) {
    attempt.user.runnable++;
    attempt.makeRunnable();
    cluster.setWaitTag(attempt.master.app(), 0);
  }
}
