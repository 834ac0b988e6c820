/**
 * Reads {@code scenario.yaml}. Start at {@link ScenarioFile}: it keeps the file as a tree, lets
 * {@link Overrides} edit a copy for each variant, and only then gives the keys their meaning.
 */
@NullMarked
package headroom.traces.scenario;

import org.jspecify.annotations.NullMarked;
