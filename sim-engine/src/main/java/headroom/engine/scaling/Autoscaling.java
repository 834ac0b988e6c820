package headroom.engine.scaling;

import headroom.engine.input.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a scenario's {@code autoscaling}: a policy, and the node groups that it resizes.
 *
 * @param groups the primary one first
 * @param startupMs from a node's order until it joins; null for the vendor's usual time
 * @param values what {@code --set} can change of the policy
 * @param location of the policy's file
 */
public record Autoscaling(
    ScalingPolicy policy,
    List<ScaledGroup> groups,
    @Nullable Long startupMs,
    List<PolicyValue> values,
    Location location) {}
