package headroom.models.capacity.preemption;

import headroom.engine.cluster.Container;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityLeaf;
import headroom.models.capacity.queues.NodeReservation;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes what each leaf holds above its ideal: first what it has borrowed in non-exclusive
 * partitions, then from its last application forwards, and masters last. Hadoop's {@code
 * FifoCandidatesSelector}.
 */
record OverCapacitySelector(BorrowedContainers borrowed, boolean countReserved, boolean balance) {

  void select(PreemptionRound round) {
    IdealAllocation.workOut(round, countReserved, balance);
    round.deductChosen();
    if (round.isAborted()) {
      return;
    }
    for (QueueConfig queue : round.leaves) {
      if (round.orders.isReached(queue)
          && !round.snapshotOf(queue, round.partitions().get(0)).exempt) {
        CapacityLeaf leaf = round.queues.leaf(queue);
        leaf.activeApps.reorder();
        PreemptionTarget target = target(round, queue);
        if (!target.isMet()) {
          collect(round, queue, leaf.activeApps.all.toList(), target);
        }
      }
    }
    QueueConfig falseLeaf = round.orders.falseLeaf;
    if (falseLeaf != null) {
      round.abort();
      round
          .queues
          .context
          .yarn
          .input()
          .warnings()
          .add(
              falseLeaf.properties.location(),
              "as in Hadoop %s, preemption kills nothing while %s has created no leaf; set its disable_preemption, or have an application create one"
                  .formatted(round.queues.context.settings.release(), falseLeaf.path));
    }
  }

  private static PreemptionTarget target(PreemptionRound round, QueueConfig queue) {
    PreemptionTarget target = new PreemptionTarget(round, round.settings.conservative());
    for (Partition partition : round.partitions()) {
      Resources toPreempt = round.snapshotOf(queue, partition).toPreempt;
      if (round.comparisons.isPositive(toPreempt)) {
        target.put(partition, toPreempt);
      }
    }
    return target;
  }

  private void collect(
      PreemptionRound round,
      QueueConfig queue,
      List<CapacityAttempt> attempts,
      PreemptionTarget target) {
    for (Partition partition : target.partitions()) {
      if (!partition.exclusive()) {
        for (Victim entry : borrowed.of(queue, attempts, partition)) {
          if (!entry.node().present()) {
            round.abort(); // Hadoop fails to look the node up.
          }
          target.tryTake(entry);
        }
      }
    }
    List<Victim> masters = new ArrayList<>();
    for (int i = attempts.size() - 1; i >= 0 && !target.isMet(); i--) {
      takeReservations(round, attempts.get(i), target);
      takeTasks(round, attempts.get(i), target, masters);
    }
    takeMasters(round, queue, masters, target);
  }

  /** A reservation is dropped at once, even if that does not count towards the target. */
  private static void takeReservations(
      PreemptionRound round, CapacityAttempt attempt, PreemptionTarget target) {
    for (NodeReservation reservation : attempt.reservations()) {
      Victim victim = Victim.of(reservation);
      if (!target.isMet() && !round.isAborted() && !round.chosen.contains(victim)) {
        target.tryTake(victim);
        round.dropped.add(reservation);
      }
    }
  }

  private static void takeTasks(
      PreemptionRound round,
      CapacityAttempt attempt,
      PreemptionTarget target,
      List<Victim> masters) {
    for (Container container : Victim.expendableFirst(attempt)) {
      if (target.isMet()) {
        return;
      }
      Victim victim = Victim.of(container);
      if (!container.request().isMaster()) {
        target.tryTake(victim);
      } else if (!round.chosen.contains(victim)) {
        masters.add(victim);
      }
    }
  }

  /** Masters are taken only while they hold more than the AM percentage of the guarantee. */
  private static void takeMasters(
      PreemptionRound round, QueueConfig queue, List<Victim> masters, PreemptionTarget target) {
    if (masters.isEmpty()) {
      return;
    }
    Partition unlabelled = round.roots.get(0).partition;
    Resources spared =
        Arithmetic.scale(queue.share(unlabelled).guarantee(), queue.amPercent(unlabelled));
    MutableResources held = new MutableResources(round.zero);
    masters.forEach(master -> held.add(master.size()));
    for (Victim master : masters) {
      if (round.comparisons.exceeds(held, spared) && target.tryTake(master)) {
        held.subtract(master.size());
      }
    }
  }
}
