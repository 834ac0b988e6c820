/**
 * The formulas of a leaf queue's user and AM limits, free of state. Start at {@link LimitRules};
 * the scenario's {@code limit-rules} selects an implementation.
 */
@NullMarked
package headroom.models.capacity.limits;

import org.jspecify.annotations.NullMarked;
