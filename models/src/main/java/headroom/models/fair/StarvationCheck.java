package headroom.models.fair;

import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.models.calculator.Arithmetic;
import headroom.models.fair.Starvation.Check;
import headroom.models.fair.config.PreemptionSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the applications that have been below their share for longer than their queue allows. */
final class StarvationCheck {
  /** Hadoop's comparator is no order, so the result is that of this very heap. */
  private final PriorityQueue<Attempt> starved =
      new PriorityQueue<>((a, b) -> a.starvation.total().fitsIn(b.starvation.total()) ? -1 : 1);

  private final Set<Attempt> found = new HashSet<>();
  private final FairContext context;
  private final Candidates candidates = new Candidates();
  private Check check = new Check(0);
  private long nextTimeoutMs = Scenario.NEVER;

  StarvationCheck(FairContext context) {
    this.context = context;
  }

  /**
   * Checks all leaves, and returns the starved applications in the order in which they are served.
   */
  List<Attempt> run(List<LeafQueue> leaves, Check now) {
    check = now;
    nextTimeoutMs = Scenario.NEVER;
    for (LeafQueue leaf : leaves) {
      if (leaf.demand.isZero() && leaf.used.isZero()) {
        leaf.lastAtMinShare = check;
      } else {
        Resources ofFairShare = checkFairShares(leaf);
        shareOut(leaf, Arithmetic.shortfall(minShareStarvation(leaf), ofFairShare));
      }
    }
    found.clear();
    List<Attempt> inOrder = new ArrayList<>();
    while (!starved.isEmpty()) {
      inOrder.add(starved.remove());
    }
    return inOrder;
  }

  /** Returns when the first timeout runs out that the last check saw running. */
  long nextTimeoutMs() {
    return nextTimeoutMs;
  }

  /** Hadoop stops at the first application that does not starve. Returns what the others lack. */
  private Resources checkFairShares(LeafQueue leaf) {
    Resources sum = context.zero;
    candidates.start(leaf, check.timeMs);
    for (Attempt attempt = candidates.next(); attempt != null; attempt = candidates.next()) {
      Resources lack = fairShareStarvation(attempt);
      if (!lack.equals(attempt.starvation.ofFairShare)) {
        attempt.starvation.ofFairShare = lack;
        context.wakeups.changed();
      }
      if (lack.isZero()) {
        break;
      }
      add(attempt);
      sum = sum.plus(lack);
    }
    return sum;
  }

  private Resources fairShareStarvation(Attempt attempt) {
    PreemptionSettings settings = attempt.leaf.settings.preemption();
    double threshold = settings.fairShareThreshold();
    Resources owed =
        attempt.fairShare.combine(
            attempt.demand, (share, demand) -> Math.min((long) (share * threshold), demand));
    if (!attempt.leaf.isBelow(attempt.used, owed)) {
      attempt.starvation.lastAtFairShare = check;
      return context.zero;
    }
    return hasTimedOut(attempt.starvation.lastAtFairShare, settings.fairShareTimeoutMs())
        ? Arithmetic.shortfall(owed, attempt.used)
        : context.zero;
  }

  private Resources minShareStarvation(LeafQueue leaf) {
    Resources lack = Arithmetic.shortfall(leaf.minimum().min(leaf.demand), leaf.used);
    if (lack.isZero()) {
      leaf.lastAtMinShare = check;
      return lack;
    }
    return hasTimedOut(leaf.lastAtMinShare, leaf.settings.preemption().minShareTimeoutMs())
        ? lack
        : context.zero;
  }

  /** Hands what a leaf lacks of its minimum to its applications, in their order. */
  private void shareOut(LeafQueue leaf, Resources lack) {
    if (lack.isZero() && leaf.starvedOfMinShare.isEmpty()) {
      return;
    }
    Resources left = lack;
    candidates.start(leaf, check.timeMs);
    for (Attempt attempt = candidates.next(); attempt != null; attempt = candidates.next()) {
      if (left.isZero()) {
        setMinShareStarvation(attempt, left);
        continue;
      }
      Resources wants =
          Arithmetic.shortfall(attempt.demand.minus(attempt.used), attempt.starvation.ofFairShare);
      boolean wantsMore =
          leaf.settings.policy().calculator().compare(context.total, wants, left) > 0;
      // Hadoop gives the last application what it wants beyond the lack, not the lack itself.
      setMinShareStarvation(attempt, wantsMore ? Arithmetic.shortfall(wants, left) : wants);
      left = wantsMore ? context.zero : Arithmetic.shortfall(left, wants);
      add(attempt);
    }
  }

  private static void setMinShareStarvation(Attempt attempt, Resources lack) {
    if (!lack.equals(attempt.starvation.ofMinShare)) {
      attempt.starvation.ofMinShare = lack;
      if (lack.isZero()) {
        attempt.leaf.starvedOfMinShare.remove(attempt);
      } else {
        attempt.leaf.starvedOfMinShare.add(attempt);
      }
      attempt.offer();
    }
  }

  private boolean hasTimedOut(Check lastSatisfied, long timeoutMs) {
    long leftMs = timeoutMs - (check.timeMs - lastSatisfied.timeMs);
    if (leftMs > 0 && leftMs < nextTimeoutMs - check.timeMs) {
      nextTimeoutMs = check.timeMs + leftMs;
    }
    return check.timeMs - lastSatisfied.timeMs >= timeoutMs;
  }

  private void add(Attempt attempt) {
    if (found.add(attempt)) {
      starved.add(attempt);
    }
  }

  /**
   * Goes through a leaf's applications with unmet requests, in order, but for those just served.
   */
  private static final class Candidates {
    private List<Lineup<Attempt>> lineups = List.of();
    private int[] places = {};
    private long nowMs;

    void start(LeafQueue leaf, long timeMs) {
      lineups = leaf.lineups();
      places = new int[lineups.size()];
      nowMs = timeMs;
    }

    @Nullable Attempt next() {
      Attempt first = null;
      int firstLineup = 0;
      for (int i = 0; i < places.length; i++) {
        Attempt head = head(i);
        if (head != null && (first == null || Contender.compare(head, first) < 0)) {
          first = head;
          firstLineup = i;
        }
      }
      places[firstLineup]++;
      return first;
    }

    private @Nullable Attempt head(int i) {
      Lineup<Attempt> lineup = lineups.get(i);
      while (places[i] < lineup.size() && lineup.get(places[i]).starvation.nextCheckMs > nowMs) {
        places[i]++;
      }
      return places[i] < lineup.size() ? lineup.get(places[i]) : null;
    }
  }
}
