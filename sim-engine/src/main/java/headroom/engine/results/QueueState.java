package headroom.engine.results;

import headroom.engine.resources.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What a model says of a leaf queue, for the default partition. A figure that the model does not
 * have is {@link #BLANK} or null.
 *
 * @param headroom what the queue could still take if nothing ended
 * @param share its dominant share of the cluster, as the model counts it
 * @param weight the share of a contended cluster that it is entitled to, relative to other leaves
 * @param setAsideMb memory that is statically reserved for it and idle
 */
public record QueueState(
    int activeApps,
    long amUsedMb,
    long amLimitMb,
    long userAmLimitMb,
    Resources guarantee,
    Resources maximum,
    Resources headroom,
    @Nullable Resources fairShare,
    double share,
    double weight,
    long setAsideMb) {
  public static final long BLANK = Long.MIN_VALUE;
}
