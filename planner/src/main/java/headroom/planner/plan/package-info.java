/**
 * How many nodes meet the targets. {@link Plan} runs one {@link SizeSearch} for each growth factor
 * and node type, side by side. Where chance enters, a {@link SeedSearch} leads those of several
 * seeds; {@link PlanFiles} writes the curve.
 */
@NullMarked
package headroom.planner.plan;

import org.jspecify.annotations.NullMarked;
