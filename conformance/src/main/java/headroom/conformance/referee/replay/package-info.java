/**
 * The part of the referee that touches Hadoop. It is loaded together with a patched copy of Hadoop,
 * and only through {@link headroom.conformance.referee.Referee}. Start at {@link Timeline}, which
 * fixes what happens in each millisecond; {@link Yarn} makes the calls to the scheduler.
 *
 * <p>There is one thread, and no RPC, token, expiry or store. Nothing binds a socket.
 */
@NullMarked
package headroom.conformance.referee.replay;

import org.jspecify.annotations.NullMarked;
