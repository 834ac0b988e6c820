package headroom.models.capacity;

import headroom.models.capacity.ordering.AppOrder;
import headroom.models.order.SortedArray;
import org.jspecify.annotations.Nullable;

/** A leaf's activated applications, in the order in which they are offered a node. */
final class ActiveApps {
  final SortedArray<Attempt> all;

  /** Those with an outstanding request. */
  final SortedArray<Attempt> demanding;

  private final AppOrder order;
  private final boolean followsUse;

  /** Those whose snapshot is due, as a stack that is linked through them. */
  private @Nullable Attempt lastToAwaitSnapshot;

  private long demandsStarted;

  ActiveApps(AppOrder order) {
    this.order = order;
    followsUse = order.followsUse();
    all = new SortedArray<>(this::servedFirst);
    demanding = new SortedArray<>(this::servedFirst);
  }

  /** Compares two attempts, active or not, by their last snapshots. */
  int compare(Attempt a, Attempt b) {
    a.rank = order.rank(a);
    b.rank = order.rank(b);
    return servedFirst(a, b);
  }

  /** Returns a number that rises whenever an application joins the demanding ones. */
  long demandsStarted() {
    return demandsStarted;
  }

  void add(Attempt attempt) {
    attempt.active = true;
    attempt.rank = order.rank(attempt);
    all.add(attempt);
    if (attempt.hasDemand()) {
      startDemand(attempt);
    }
  }

  /** Removes an attempt that asks for nothing. */
  void remove(Attempt attempt) {
    attempt.active = false;
    all.remove(attempt);
  }

  void startDemand(Attempt attempt) {
    demanding.add(attempt);
    attempt.user.demandingActiveApps++;
    demandsStarted++;
  }

  void endDemand(Attempt attempt) {
    demanding.remove(attempt);
    attempt.user.demandingActiveApps--;
  }

  void useChanged(Attempt attempt) {
    if (followsUse) {
      awaitSnapshot(attempt);
    }
  }

  void demandChanged(Attempt attempt) {
    if (order.followsDemand()) {
      awaitSnapshot(attempt);
    }
  }

  /** Takes the snapshots that are due, as Hadoop does when it starts to walk the applications. */
  void reorder() {
    while (lastToAwaitSnapshot != null) {
      Attempt attempt = lastToAwaitSnapshot;
      lastToAwaitSnapshot = attempt.awaitedSnapshotBefore;
      attempt.awaitedSnapshotBefore = null;
      attempt.awaitsSnapshot = false;
      if (attempt.active) {
        takeSnapshot(attempt);
      }
    }
  }

  private void takeSnapshot(Attempt attempt) {
    int inAll = all.indexOf(attempt);
    int inDemanding = attempt.hasDemand() ? demanding.indexOf(attempt) : -1;
    attempt.takeSnapshot();
    attempt.rank = order.rank(attempt);
    all.reposition(inAll);
    if (inDemanding >= 0) {
      demanding.reposition(inDemanding);
    }
  }

  private void awaitSnapshot(Attempt attempt) {
    if (!attempt.awaitsSnapshot) {
      attempt.awaitsSnapshot = true;
      attempt.awaitedSnapshotBefore = lastToAwaitSnapshot;
      lastToAwaitSnapshot = attempt;
    }
  }

  private int servedFirst(Attempt a, Attempt b) {
    int result = Double.compare(a.rank, b.rank);
    if (result == 0) {
      result = order.breakTie(a, b);
    }
    return result != 0 ? result : Integer.compare(a.appNumber, b.appNumber);
  }
}
