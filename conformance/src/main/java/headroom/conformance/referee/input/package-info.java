/**
 * The referee's own readers of scenarios and workloads. They are plain and strict, and on purpose
 * independent of Headroom's. Start at {@link headroom.conformance.referee.input.Setup}.
 */
@NullMarked
package headroom.conformance.referee.input;

import org.jspecify.annotations.NullMarked;
