/**
 * MapReduce's application master. Start at {@link MapReduceJob}, which keeps track of maps and
 * reduces; {@link ReduceRamp} holds the formulas and no state.
 */
@NullMarked
package headroom.models.apps.mapreduce;

import org.jspecify.annotations.NullMarked;
