/**
 * What is due when, in whole milliseconds. {@link EventQueue} holds single events and {@link
 * Heartbeats} the periodic ones of nodes. Both hide packed arrays and make no garbage.
 */
@NullMarked
package headroom.engine.events;

import org.jspecify.annotations.NullMarked;
