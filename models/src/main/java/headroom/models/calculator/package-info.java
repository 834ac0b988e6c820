/**
 * How a YARN scheduler compares and rounds amounts of several resource types. Start at {@link
 * Calculator}; {@link Calculators} finds the one that a scenario selects.
 */
@NullMarked
package headroom.models.calculator;

import org.jspecify.annotations.NullMarked;
