package headroom.models.capacity.config;

import static headroom.models.capacity.config.QueueProperty.CAPACITY;

import headroom.engine.input.InputException;
import headroom.engine.input.Units;
import java.util.List;

/**
 * Refuses the capacities that Hadoop 3.3 refuses. Unlike later releases, it lets the root's
 * children mix percentages and amounts, and minds a capacity above the maximum.
 */
record Hadoop33Checks(QueueTree tree) {
  /** Checks one label. Parents come before their children. */
  void check(List<QueueConfig> queues, int label) {
    float[] capacity = new float[queues.size()];
    float[] maximum = new float[queues.size()];
    for (QueueConfig queue : queues) {
      ConfiguredCapacity own = queue.configured(label);
      QueueConfig parent = queue.parent;
      if (own == null || queue.kind == QueueKind.RESERVATION) {
        continue;
      }
      capacity[queue.index] = own.fraction * (parent == null ? 1 : capacity[parent.index]);
      maximum[queue.index] = own.maximumFraction * (parent == null ? 1 : maximum[parent.index]);
      if (capacity[queue.index] > maximum[queue.index]) {
        throw queue
            .properties
            .resolve(CAPACITY, tree.labels.get(label))
            .invalid(
                "gives %s more than its maximum-capacity, with which Hadoop %s does not start"
                    .formatted(queue.path, tree.settings.release()),
                "lower it, or raise the maximum");
      }
      if (parent != null) {
        checkMode(queue, own, parent);
      }
      if (!queue.children().isEmpty() && queue.kind != QueueKind.PLAN) {
        checkSum(queue, own, label);
      }
    }
  }

  private void checkMode(QueueConfig queue, ConfiguredCapacity own, QueueConfig parent) {
    boolean amounts = !own.minimumAmounts.isZero();
    if (amounts != queue.isAbsolute()
        || (parent.parent != null && amounts != parent.isAbsolute())) {
      throw new InputException(
          queue.properties.location(),
          "the capacities of %s and %s mix percentages and amounts; to Hadoop %s, amounts of 0 are 0%%"
              .formatted(queue.path, parent.path, tree.settings.release()),
          "write them in one way, for all labels");
    }
  }

  private void checkSum(QueueConfig parent, ConfiguredCapacity own, int label) {
    var checks = new CapacityChecks(tree);
    checks.checkSumOfAmounts(parent, own, label);
    float sum = CapacityChecks.sumOfFractions(parent, label);
    boolean hasAmounts = !parent.byLabel.childAmounts[0].isZero();
    boolean whole = Math.abs(1 - sum) <= CapacityChecks.PRECISION;
    if (own.fraction == 0 ? sum > 0 : !hasAmounts && !whole) {
      String name = tree.labels.get(label);
      throw new InputException(
          parent.properties.location(),
          "%s add up to %s%%, not %s"
              .formatted(
                  checks.capacitiesUnder(parent, label),
                  Units.formatNumber(sum * 100),
                  own.fraction == 0 ? "0% like its own" : "100%"),
          "change "
              + parent.children().get(0).properties.key(CAPACITY, name)
              + " or that of a sibling");
    }
  }
}
