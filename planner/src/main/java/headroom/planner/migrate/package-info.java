/**
 * From the Fair to the Capacity Scheduler. Start at {@link Migrator}: it has a {@link Translation}
 * made, lets the search tune it until {@link NoQueueWorse} holds, and writes a {@link
 * MigratedScenario}. {@link Untranslatable} lists what has no equivalent.
 */
@NullMarked
package headroom.planner.migrate;

import org.jspecify.annotations.NullMarked;
