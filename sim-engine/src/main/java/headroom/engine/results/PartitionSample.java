package headroom.engine.results;

import headroom.engine.resources.Resources;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one label.
 *
 * @param strandedMb free, but on nodes that no pending request fits; 0 if nothing is pending
 * @param largestFitMb the memory of the largest container that some node has room for
 * @param cores null without contention
 */
public record PartitionSample(
    String partition,
    int nodes,
    Resources total,
    Resources used,
    Resources reserved,
    Resources pending,
    long strandedMb,
    long largestFitMb,
    @Nullable CoreSample cores) {}
