package headroom.models.fair.queues;

import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.models.fair.config.QueueSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A queue that offers a node to its applications. */
public final class FairLeaf extends FairQueue {
  /** Applications that wait for a master of one size, so that one look at the limits serves all. */
  public record WaitingMasters(Resources size, SortedSiblings<FairAttempt> attempts) {}

  public final AmLimit amLimit;

  /** The applications that carry a part of what it lacks of its minimum. */
  public final Set<FairAttempt> starvedOfMinShare = new HashSet<>();

  public Starvation.Check lastAtMinShare;

  private final AppShares appShares;

  /** The applications that wait for tasks. */
  private final SortedSiblings<FairAttempt> running;

  public final List<WaitingMasters> waitingMasters = new ArrayList<>();

  /** The applications that wait for tasks, and those that wait for each size of master. */
  public final List<SortedSiblings<FairAttempt>> sortedGroups = new ArrayList<>();

  FairLeaf(FairContext context, QueueSettings settings, FairParent parent) {
    super(context, settings, parent);
    amLimit = new AmLimit(this, context, settings.maxAmShare().value());
    appShares = AppShares.of(settings.policy(), context);
    running = new SortedSiblings<>(settings.policy(), context.sortKeys);
    sortedGroups.add(running);
    lastAtMinShare = new Starvation.Check(context.cluster.nowMs());
  }

  /**
   * Returns its applications' headroom in a type. Hadoop's stops at the fair share, ignores the
   * ancestors, and can be negative.
   */
  public long headroom(int type) {
    long free = context.cluster.topology().defaultPartition().free().get(type);
    long available = Math.min(free, underMaximum.get(type));
    return type < settings.policy().typesShared(context.types)
        ? Math.min(available, Math.max(0, fairShare.get(type) - used.get(type)))
        : available;
  }

  /** Returns where an application stands while it waits for tasks, or for a master of a size. */
  SortedSiblings<FairAttempt> sortedGroupFor(@Nullable Resources master) {
    if (master == null) {
      return running;
    }
    for (WaitingMasters masters : waitingMasters) {
      if (masters.size.equals(master)) {
        return masters.attempts;
      }
    }
    var masters =
        new WaitingMasters(master, new SortedSiblings<>(settings.policy(), context.sortKeys));
    waitingMasters.add(masters);
    sortedGroups.add(masters.attempts);
    return masters.attempts;
  }

  void addRunnable(FairAttempt attempt) {
    countRunnable(1);
    appShares.add(attempt);
    markSharesStale();
  }

  void removeRunnable(FairAttempt attempt) {
    countRunnable(-1);
    appShares.remove(attempt);
    starvedOfMinShare.remove(attempt);
    markSharesStale();
  }

  /** Returns whether a request is large enough to reserve a node. */
  boolean isWorthReserving(Resources size) {
    return settings
            .policy()
            .calculator()
            .compare(context.total, size, context.properties.reservationThreshold())
        >= 0;
  }

  /** Returns whether one amount is less than another, by this queue's policy. */
  public boolean isBelow(Resources amount, Resources share) {
    return settings.policy().calculator().compareShares(context.total, amount, share) < 0;
  }

  /** Something has changed for all of its applications, so any node may be of use again. */
  void retryAll() {
    context.filter.changed();
    for (int i = 0; i < sortedGroups.size(); i++) {
      if (sortedGroups.get(i).size() > 0) {
        smallest.open(context.zero);
        propagateSmallest();
        return;
      }
    }
  }

  @Override
  @Nullable FairAttempt search(FairNode fairNode) {
    FairAttempt found = firstTaker(running, fairNode, null);
    for (int i = 0; i < waitingMasters.size(); i++) {
      WaitingMasters masters = waitingMasters.get(i);
      if (masters.attempts.size() > 0 && couldUse(fairNode.node, masters.size)) {
        found = firstTaker(masters.attempts, fairNode, found);
      }
    }
    if (found == null) {
      recomputeSmallest();
    }
    return found;
  }

  @Override
  void divideShare() {
    sharesStale = false;
    sharesStaleBelow = false;
    appShares.divide(fairShare);
    retryAll();
  }

  @Override
  void refresh() {
    super.refresh();
    sortedGroups.forEach(SortedSiblings::reorderAll);
    retryAll();
  }

  /** Returns the first that would take or reserve a node, unless a rival comes before it. */
  private static @Nullable FairAttempt firstTaker(
      SortedSiblings<FairAttempt> sorted, FairNode fairNode, @Nullable FairAttempt rival) {
    for (int place = 0; place < sorted.size(); place++) {
      FairAttempt attempt = sorted.get(place);
      if (rival != null && Schedulable.compare(rival, attempt) < 0) {
        break;
      }
      if (attempt.choose(fairNode) != null) {
        return attempt;
      }
    }
    return rival;
  }

  private boolean couldUse(Node node, Resources master) {
    boolean hasPlace =
        master.fitsIn(node.free()) || (master.fitsIn(node.capacity()) && isWorthReserving(master));
    return hasPlace && firstTooFull(master) == null && amLimit.shortType(master) == AmLimit.FITS;
  }

  private void recomputeSmallest() {
    smallest.close();
    for (int place = 0; place < running.size(); place++) {
      running.get(place).includeRequests();
    }
    for (int i = 0; i < waitingMasters.size(); i++) {
      if (waitingMasters.get(i).attempts.size() > 0) {
        includeMasters(waitingMasters.get(i));
      }
    }
  }

  private void includeMasters(WaitingMasters masters) {
    int shortType = amLimit.shortType(masters.size);
    if (shortType != AmLimit.FITS) {
      amLimit.awaitFree(masters.size, shortType);
      return;
    }
    boolean mayReserve = false;
    int worthAsking = isWorthReserving(masters.size) ? masters.attempts.size() : 0;
    for (int place = 0; place < worthAsking && !mayReserve; place++) {
      mayReserve = masters.attempts.get(place).mayReserve(masters.size);
    }
    smallest.include(masters.size, mayReserve);
  }
}
