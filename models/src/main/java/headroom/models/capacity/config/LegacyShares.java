package headroom.models.capacity.config;

import headroom.engine.resources.Resources;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.Calculator;
import headroom.models.release.ReleaseRule;

/** Works out a share in the legacy queue mode, from the parent's share and the siblings' sums. */
record LegacyShares(QueueTree tree, Calculator calculator) {
  private static final double LEAST_WEIGHT_SUM = 1e-6;

  QueueShare of(QueueConfig queue, QueueConfig parent, int label) {
    ConfiguredCapacity own = queue.configured(label);
    QueueShare[] frozen = queue.byLabel.parentAtCreation;
    QueueShare above = frozen == null ? parent.share(label) : frozen[label];
    Resources total = tree.total(label);
    if (own != null && queue.isAbsolute()) {
      return ofAmounts(own, parent, label);
    }
    float fraction = own == null ? 0 : own.fraction;
    float weightSum = parent.byLabel.childWeights[label];
    float weightPart = weightSum > LEAST_WEIGHT_SUM ? weight(queue, label) / weightSum : 0;
    float absolute = Math.max(fraction, weightPart) * above.absoluteCapacity();
    if (own == null) {
      Resources zero = tree.types().zero();
      return new QueueShare(absolute, 0, zero, zero, zero, zero);
    }
    float absoluteMaximum = own.maximumFraction * above.absoluteMaximumCapacity();
    Resources guarantee = Arithmetic.scale(total, absolute);
    return new QueueShare(
        absolute,
        absoluteMaximum,
        guarantee,
        Arithmetic.scale(total, absoluteMaximum),
        own.minimumAmounts,
        guarantee);
  }

  /** A dynamic queue weighs 1 even for a label that gives it no resources. */
  static float weight(QueueConfig queue, int label) {
    ConfiguredCapacity own = queue.configured(label);
    float weight = own == null ? -1 : own.weight;
    return weight >= 0 ? weight : queue.kind.isDynamic() ? 1 : 0;
  }

  private QueueShare ofAmounts(ConfiguredCapacity own, QueueConfig parent, int label) {
    QueueShare above = parent.share(label);
    Resources guarantee = scaledToFit(own.minimumAmounts, parent, label);
    ConfiguredCapacity parents = parent.configured(label);
    Resources maximum =
        parents == null
                || parents.maximumAmounts.isZero()
                || (parent.parent == null && !tree.settings.follows(ReleaseRule.CAPACITY_MODES))
            ? above.maximum()
            : parents.maximumAmounts;
    if (!own.maximumAmounts.isZero()) {
      maximum = calculator.min(tree.total(label), own.maximumAmounts, maximum);
    }
    float capacity = fraction(calculator, tree.clusterTotal(), guarantee, above.guarantee());
    float maximumCapacity = fraction(calculator, tree.clusterTotal(), maximum, above.maximum());
    return new QueueShare(
        capacity * above.absoluteCapacity(),
        maximumCapacity * above.absoluteMaximumCapacity(),
        guarantee,
        maximum,
        own.minimumAmounts,
        guarantee);
  }

  /** Where the siblings ask for more than the parent has, all are scaled, each type on its own. */
  private Resources scaledToFit(Resources amounts, QueueConfig parent, int label) {
    Resources available = parent.share(label).guarantee();
    Resources asked = parent.byLabel.childAmounts[label];
    boolean emptyPartition = parent.parent == null && available.isZero();
    if (emptyPartition || calculator.compare(tree.clusterTotal(), available, asked) >= 0) {
      return amounts;
    }
    return Resources.generate(
        amounts.types(),
        type ->
            asked.get(type) == 0
                ? amounts.get(type)
                : (long)
                    ((float) amounts.get(type)
                        * ((float) available.get(type) / (float) asked.get(type))));
  }

  /** Returns a part's share of a whole; 0, not infinity, where the whole is nothing. */
  static float fraction(Calculator calculator, Resources total, Resources part, Resources whole) {
    float quotient = calculator.divide(total, part, whole);
    return Float.isInfinite(quotient) ? 0 : quotient;
  }
}
