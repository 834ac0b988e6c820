package headroom.engine.results;

import java.util.List;

/** The state at one time: leaf queues by name, and partitions by number. */
public record Sample(long timeMs, List<QueueSample> queues, List<PartitionSample> partitions) {}
