/**
 * What is to be simulated, as immutable values: a {@link Scenario} and its {@link Workload}. Sizes
 * are those that the user wrote, before any scheduler has rounded them.
 */
@NullMarked
package headroom.engine.spec;

import org.jspecify.annotations.NullMarked;
