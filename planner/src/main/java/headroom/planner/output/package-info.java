/**
 * Puts results in place so that a failed or interrupted command leaves earlier ones whole. Start at
 * {@link Staging}.
 */
@NullMarked
package headroom.planner.output;

import org.jspecify.annotations.NullMarked;
