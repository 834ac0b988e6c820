/**
 * The referee: Hadoop's own Capacity, Fair and FIFO schedulers, driven in simulated time. Start at
 * {@link headroom.conformance.referee.Referee}; {@link headroom.conformance.referee.Patches} lists
 * every change that is made to Hadoop's bytecode.
 *
 * <p>The referee shares no code with Headroom, so that a fault in a reader cannot cancel out.
 */
@NullMarked
package headroom.conformance.referee;

import org.jspecify.annotations.NullMarked;
