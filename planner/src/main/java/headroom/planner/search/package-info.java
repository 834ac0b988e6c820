/**
 * The search for a scheduler's settings. Start at {@link SettingsSearch}, which lowers the cost
 * that an {@link Objective} gives to a run. {@link SearchSpace} knows what may be varied, {@link
 * GuidedMoves} and {@link EvolutionStrategy} choose what to try, and {@link SimplerChanges} takes
 * back what adds nothing.
 *
 * <p>A change is a map of keys, as {@code --set} takes them, to values. Runs are made in batches
 * whose size is fixed, so the result depends on neither the number of cores nor the engine.
 */
@NullMarked
package headroom.planner.search;

import org.jspecify.annotations.NullMarked;
