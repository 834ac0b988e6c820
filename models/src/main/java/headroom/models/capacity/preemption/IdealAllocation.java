package headroom.models.capacity.preemption;

import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.release.ReleaseRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;

/**
 * Works out what each queue should hold, and so what to preempt from each leaf. Every queue keeps
 * what it uses of its guarantee; the rest goes, in proportion to the guarantees, to those that ask
 * for more. Mirrors Hadoop's {@code PreemptableResourceCalculator}.
 */
final class IdealAllocation {
  private final PreemptionRound round;
  private final Calculator calculator;
  private final Resources zero;

  /** Whether demand that holds a reservation counts, and the whole surplus is taken at once. */
  private final boolean forReservations;

  /** Whether a leaf may be given more than both its guarantee and its present use. */
  private final boolean balance;

  private record Underserved(QueueSnapshot snapshot, double servedPart)
      implements Comparable<Underserved> {
    /** A higher priority goes first, unless just one of the two has its guarantee. */
    @Override
    public int compareTo(Underserved other) {
      boolean alike =
          (servedPart < 1 && other.servedPart < 1) || (servedPart >= 1 && other.servedPart >= 1);
      return alike && snapshot.priority != other.snapshot.priority
          ? Integer.compare(other.snapshot.priority, snapshot.priority)
          : Double.compare(servedPart, other.servedPart);
    }
  }

  private IdealAllocation(PreemptionRound round, boolean forReservations, boolean balance) {
    this.round = round;
    this.forReservations = forReservations;
    this.balance = balance;
    calculator = round.calculator;
    zero = round.zero;
  }

  /** Sets {@link QueueSnapshot#toPreempt} of every leaf. */
  static void workOut(PreemptionRound round, boolean forReservations, boolean balance) {
    IdealAllocation shares = new IdealAllocation(round, forReservations, balance);
    for (QueueSnapshot root : round.roots) {
      root.ideal = root.guarantee;
      shares.descend(root);
    }
  }

  private void descend(QueueSnapshot snapshot) {
    if (!snapshot.queue.isLeaf()) {
      ResourceComparisons comparisons = round.comparisons.against(snapshot.ideal);
      divide(snapshot.children, comparisons);
      setSurpluses(snapshot.children, comparisons);
      snapshot.children.forEach(this::descend);
    } else if (!snapshot.exempt) {
      snapshot.toPreempt = toPreempt(snapshot);
    }
  }

  private Resources toPreempt(QueueSnapshot leaf) {
    if (!round.comparisons.exceeds(
        leaf.used, Arithmetic.scale(leaf.guarantee, 1.0 + round.settings.toleratedExcess()))) {
      return zero;
    }
    return forReservations || !round.comparisons.isPositive(leaf.surplus)
        ? leaf.surplus
        : calculator.multiplyUp(
            leaf.surplus,
            round.settings.terminationFactor(),
            Resources.generate(zero.types(), type -> type <= Resources.VCORES ? 1 : 0));
  }

  private void divide(List<QueueSnapshot> siblings, ResourceComparisons comparisons) {
    Map<Boolean, List<QueueSnapshot>> byGuarantee =
        siblings.stream()
            .collect(
                Collectors.partitioningBy(snapshot -> comparisons.isPositive(snapshot.guarantee)));
    Resources left =
        fill(byGuarantee.getOrDefault(true, List.of()), comparisons.total(), comparisons, false);
    if (comparisons.isPositive(left)) {
      fill(byGuarantee.getOrDefault(false, List.of()), left, comparisons, true);
    }
  }

  /** Shares out an amount, and returns what Hadoop then offers to queues without a guarantee. */
  private Resources fill(
      List<QueueSnapshot> snapshots,
      Resources available,
      ResourceComparisons comparisons,
      boolean evenly) {
    PriorityQueue<Underserved> underserved = new PriorityQueue<>();
    Resources left = available;
    for (QueueSnapshot snapshot : snapshots) {
      snapshot.ideal =
          comparisons.exceeds(snapshot.used, snapshot.guarantee)
              ? snapshot.guarantee.min(snapshot.used).plus(snapshot.untouchable)
              : snapshot.used;
      left = left.minus(snapshot.ideal);
      if (comparisons.exceeds(snapshot.used.plus(snapshot.pending), snapshot.ideal)) {
        underserved.add(underserved(snapshot, comparisons));
      }
    }
    // Hadoop's caller sees only the first grant subtracted, because a variable is rebound after it.
    Resources afterFirstGrant = null;
    while (!underserved.isEmpty() && comparisons.isPositive(left)) {
      NormalizedGuarantees proportions =
          new NormalizedGuarantees(
              underserved.stream().map(Underserved::snapshot).toList(),
              evenly,
              round.queues.context.settings.follows(ReleaseRule.PREEMPTION_SERVES_TINY_QUEUES),
              zero);
      Resources pool = left;
      for (QueueSnapshot snapshot : takeNeediest(underserved)) {
        if (calculator.anyPositive(left)) {
          Resources granted =
              grant(
                  snapshot,
                  calculator.multiplyEachUp(pool, proportions.of(snapshot)).min(left),
                  comparisons);
          if (comparisons.isPositive(granted)) {
            underserved.add(underserved(snapshot, comparisons));
          }
          afterFirstGrant = afterFirstGrant == null ? left.minus(granted) : afterFirstGrant;
          left = left.minus(granted).max(zero);
        }
      }
    }
    while (!underserved.isEmpty()) {
      noteUnderserved(underserved.remove().snapshot);
    }
    return afterFirstGrant == null ? left : afterFirstGrant;
  }

  private List<QueueSnapshot> takeNeediest(PriorityQueue<Underserved> underserved) {
    List<QueueSnapshot> neediest = new ArrayList<>();
    Underserved last;
    do {
      last = underserved.remove();
      neediest.add(last.snapshot);
      noteUnderserved(last.snapshot);
    } while (!underserved.isEmpty() && last.compareTo(underserved.element()) >= 0);
    if (!underserved.isEmpty()) {
      noteUnderserved(underserved.element().snapshot);
    }
    return neediest;
  }

  private void noteUnderserved(QueueSnapshot snapshot) {
    if (snapshot.queue.isLeaf()) {
      round.underserved(snapshot.partition).add(snapshot);
    }
  }

  private static Underserved underserved(QueueSnapshot snapshot, ResourceComparisons comparisons) {
    return new Underserved(
        snapshot,
        comparisons.isPositive(snapshot.guarantee)
            ? comparisons.divide(snapshot.ideal, snapshot.guarantee)
            : (double) Integer.MAX_VALUE);
  }

  /** Raises a queue's ideal by as much of an offer as it can use and may have, and returns that. */
  private Resources grant(
      QueueSnapshot snapshot, Resources offer, ResourceComparisons comparisons) {
    Resources asked =
        snapshot
            .used
            .plus(forReservations ? snapshot.pending : snapshot.pendingUnreserved)
            .minus(snapshot.ideal);
    Resources granted =
        snapshot.maximum.minus(snapshot.ideal).max(zero).min(comparisons.min(offer, asked));
    if (!balance && snapshot.queue.isLeaf()) {
      granted =
          comparisons.min(
              granted,
              comparisons.max(
                  comparisons.max(snapshot.used, snapshot.guarantee).minus(snapshot.ideal), zero));
    }
    granted = granted.max(zero).min(offer);
    snapshot.ideal = snapshot.ideal.plus(granted);
    return granted;
  }

  private void setSurpluses(List<QueueSnapshot> siblings, ResourceComparisons comparisons) {
    MutableResources all = new MutableResources(zero);
    for (QueueSnapshot snapshot : siblings) {
      if (comparisons.exceeds(snapshot.used, snapshot.ideal)) {
        all.add(snapshot.used.minus(snapshot.ideal));
      }
    }
    float affordable =
        comparisons.exceeds(all, round.budget) ? comparisons.divide(round.budget, all) : 1;
    for (QueueSnapshot snapshot : siblings) {
      Resources kept =
          comparisons.max(
              comparisons.min(snapshot.used.plus(snapshot.pending), snapshot.guarantee),
              snapshot.ideal);
      snapshot.surplus =
          comparisons.exceeds(snapshot.used, kept)
              ? Arithmetic.scale(snapshot.used.minus(kept), affordable)
              : zero;
    }
  }
}
