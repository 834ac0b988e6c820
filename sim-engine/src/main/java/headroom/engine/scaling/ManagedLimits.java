package headroom.engine.scaling;

import java.util.List;

/**
 * The limits of EMR's managed scaling, in its units of capacity.
 *
 * @param unitsPerNode of each {@link ScaledGroup}, in the same order
 */
public record ManagedLimits(
    int least, int most, int mostCore, int mostOnDemand, List<Integer> unitsPerNode)
    implements ScalingPolicy {}
