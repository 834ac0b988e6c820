/**
 * Headroom against a running cluster: a ResourceManager and NodeManagers on loopback, on the wall
 * clock. Start at {@link headroom.conformance.live.LiveCommand}. It takes minutes and its figures
 * vary, so no test runs it.
 */
@NullMarked
package headroom.conformance.live;

import org.jspecify.annotations.NullMarked;
