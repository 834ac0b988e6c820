/**
 * The bill of a run, and who is charged for it. Start at {@link Billing}, which keeps a {@link
 * NodeMeter} for each node. Nothing here changes a decision.
 */
@NullMarked
package headroom.engine.cost;

import org.jspecify.annotations.NullMarked;
