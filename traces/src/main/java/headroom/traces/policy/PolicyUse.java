package headroom.traces.policy;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.spec.NodeGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario says beside the name of a policy's file.
 *
 * @param groups the primary one first
 * @param image Dataproc's image version
 * @param units of capacity that a node of each group counts as in an EMR instance fleet
 */
public record PolicyUse(
    List<NodeGroup> groups,
    @Nullable Long startupMs,
    @Nullable Setting image,
    List<Setting> units,
    List<PolicyOverride> overrides,
    Location location) {}
