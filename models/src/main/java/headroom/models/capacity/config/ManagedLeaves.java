package headroom.models.capacity.config;

import headroom.engine.input.Setting;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The leaves of a queue with {@code auto-create-child-queue}. Each gets the template's capacity
 * while the parent has that much left, and otherwise none: Hadoop's {@code
 * GuaranteedOrZeroCapacityOverTimePolicy}.
 */
final class ManagedLeaves {

  private final QueueTree tree;
  private final boolean followParent;
  private final QueueConfig parent;
  private final @Nullable ConfiguredCapacity[] template;

  /** By label, the absolute capacities that leaves have been given, added up. */
  private final float[] given;

  ManagedLeaves(QueueTree tree, QueueConfig parent) {
    this.tree = tree;
    this.parent = parent;
    followParent = tree.settings.follows(ReleaseRule.CREATED_LEAF_FOLLOWS_PARENT);
    given = new float[tree.labels.size()];
    template = new ConfiguredCapacity[given.length];
    QueueProperties properties = parent.properties.child("*", QueueKind.MANAGED_LEAF);
    for (String label : properties.configuredLabels()) {
      ConfiguredCapacity read =
          ConfiguredCapacity.read(properties, QueueKind.MANAGED_LEAF, label, tree);
      Setting capacity = properties.resolve(QueueProperty.CAPACITY, label);
      if (!parent.isAbsolute() && !read.minimumAmounts.isZero()) {
        throw capacity.invalid(
            "is written as amounts, but the capacity of " + parent.path + " is not",
            "write both in one way");
      }
      template[tree.labels.indexOf(label)] = read;
    }
  }

  /** Returns the capacity of the template in the default partition, as a part of the parent's. */
  float templateFraction() {
    return Objects.requireNonNull(template[0]).fraction;
  }

  float templateAbsoluteCapacity(int label) {
    ConfiguredCapacity leaf = template[label];
    ConfiguredCapacity own = parent.configured(label);
    // Hadoop 3.3 works this out at its start, when amounts are no share of anything yet.
    if (leaf == null || own == null || (parent.isAbsolute() && !followParent)) {
      return 0;
    }
    float fraction =
        parent.isAbsolute()
            ? tree.calculator().divide(tree.clusterTotal(), leaf.minimumAmounts, own.minimumAmounts)
            : leaf.fraction;
    return fraction * parent.share(label).absoluteCapacity();
  }

  void checkCapacityLeft() throws Refusal {
    if (!parent.properties.flag(
        "auto-create-child-queue.fail-on-exceeding-parent-capacity", false)) {
      return;
    }
    float taken = 0;
    for (QueueConfig leaf : parent.children()) {
      taken += leaf.share(0).absoluteCapacity();
    }
    if (templateAbsoluteCapacity(0) + taken > parent.share(0).absoluteCapacity()) {
      throw new Refusal("the leaves of " + parent.path + " have used up its capacity");
    }
  }

  /** Takes the template's capacity away again where the parent has too little left. */
  void assignCapacity(QueueConfig leaf) {
    float tolerance = followParent ? 0.001f : 0.0001f;
    if (!followParent) {
      leaf.byLabel.parentAtCreation =
          IntStream.range(0, given.length).mapToObj(parent::share).toArray(QueueShare[]::new);
    }
    for (int label = 0; label < given.length; label++) {
      ConfiguredCapacity own = leaf.configured(label);
      float asked = templateAbsoluteCapacity(label);
      if (parent.share(label).absoluteCapacity() - given[label] + tolerance >= asked) {
        given[label] += asked;
      } else if (own != null) {
        own.fraction = 0;
        own.minimumAmounts = tree.types().zero();
      }
      if (own != null && own.minimum == null) {
        own.minimum = CapacityVector.uniform(tree.types().count(), CapacityVector.Unit.PERCENT, 0);
      }
    }
  }
}
