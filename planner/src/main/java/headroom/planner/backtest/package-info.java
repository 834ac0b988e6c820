/**
 * Simulated beside recorded times, so that a user knows how far to trust a forecast. Start at
 * {@link Backtest}.
 */
@NullMarked
package headroom.planner.backtest;

import org.jspecify.annotations.NullMarked;
