/** Runs Headroom and the referee as whole processes, as a user would, and times them. */
@NullMarked
package headroom.conformance.process;

import org.jspecify.annotations.NullMarked;
