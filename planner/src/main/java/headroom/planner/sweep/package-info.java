/**
 * Many runs at once. A {@link Sweep} hands {@link Trial}s to a {@link SweepEngine}; what comes back
 * never depends on the engine or on the order in which runs finish.
 */
@NullMarked
package headroom.planner.sweep;

import org.jspecify.annotations.NullMarked;
