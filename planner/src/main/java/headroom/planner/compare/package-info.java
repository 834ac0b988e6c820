/**
 * Variants side by side. {@link Comparison} runs them, {@link RunStore} keeps their folders so that
 * an interrupted sweep resumes, and {@link ComparisonFiles} writes what they add up to.
 */
@NullMarked
package headroom.planner.compare;

import org.jspecify.annotations.NullMarked;
