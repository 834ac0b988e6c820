package headroom.models.capacity.config;

import headroom.engine.resources.Resources;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entitlements and shares of one queue, by the number of the label. */
final class LabelShares {
  /** Null where the queue has no property for the label. */
  final @Nullable Entitlement[] entitlements;

  final Share[] shares;

  /** What the children are configured with, added up. */
  final float[] childWeights;

  final Resources[] childAmounts;

  /** The version of the tree that the shares were worked out for. */
  long version = -1;

  LabelShares(int labels, Resources zero) {
    entitlements = new Entitlement[labels];
    shares = new Share[labels];
    childWeights = new float[labels];
    childAmounts = new Resources[labels];
    Arrays.fill(shares, Share.none(zero));
    Arrays.fill(childAmounts, zero);
  }
}
