/**
 * What changes a cluster during a run. {@link ScheduledNodeChanges} follows the scenario's times.
 * {@link ScalingController} runs each vendor's {@link Autoscaler} and the {@link SpotLosses}, which
 * act on a {@link NodePool}. Both list their factories in {@code META-INF/services}.
 *
 * <p>Nothing here knows a scheduler.
 */
@NullMarked
package headroom.models.control;

import org.jspecify.annotations.NullMarked;
