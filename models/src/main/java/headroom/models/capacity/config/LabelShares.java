package headroom.models.capacity.config;

import headroom.engine.resources.Resources;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The configured and effective capacities of one queue, by the number of the label. */
final class LabelShares {
  /** Null where the queue has no property for the label. */
  final @Nullable ConfiguredCapacity[] configuredByLabel;

  final QueueShare[] shares;

  /** What the children are configured with, added up. */
  final float[] childWeights;

  final Resources[] childAmounts;

  /** Of a created leaf that does not follow its parent: the parent's shares at its creation. */
  QueueShare @Nullable [] parentAtCreation;

  /** The version of the tree that the shares were worked out for. */
  long version = -1;

  LabelShares(int labels, Resources zero) {
    configuredByLabel = new ConfiguredCapacity[labels];
    shares = new QueueShare[labels];
    childWeights = new float[labels];
    childAmounts = new Resources[labels];
    Arrays.fill(shares, QueueShare.none(zero));
    Arrays.fill(childAmounts, zero);
  }
}
