/**
 * What a run hands to its {@link ResultSink}, as values that never change afterwards, so that a
 * sink may pass them to another thread.
 */
@NullMarked
package headroom.engine.results;

import org.jspecify.annotations.NullMarked;
