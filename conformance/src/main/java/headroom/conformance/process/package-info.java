/**
 * Runs Headroom and the referee as whole processes, as a user would, times them, and prints what
 * was measured.
 */
@NullMarked
package headroom.conformance.process;

import org.jspecify.annotations.NullMarked;
