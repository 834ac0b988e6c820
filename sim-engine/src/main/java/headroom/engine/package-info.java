/**
 * The simulation's loop, and the interface between it and a scheduler. Start at {@link Simulation},
 * which fixes the order of events in a millisecond; a model implements {@link Scheduler}.
 *
 * <p>Nothing here knows a file format or a real scheduler, or reads a wall clock.
 */
@NullMarked
package headroom.engine;

import org.jspecify.annotations.NullMarked;
