package headroom.traces.policy;

import headroom.engine.scaling.ScaledGroup;
import headroom.engine.scaling.ScalingPolicy;
import java.util.List;

/** A policy, and the bounds that it gives each of the node groups that it resizes. */
record BoundPolicy(ScalingPolicy policy, List<ScaledGroup> groups) {}
