/**
 * Turns other systems' traces into a workload. Start at {@link Importer}, which finds the files,
 * hands each to the {@link TraceReader} that recognises it, and writes what the readers add to the
 * {@link Trace}. The readers are in the packages below this one.
 *
 * <p>Readers replay work, never waiting: a recorded wait is the old scheduler's result, and is kept
 * only to compare with. To add a format, implement {@link TraceReader} and register it as a
 * service.
 */
@NullMarked
package headroom.traces.importers;

import org.jspecify.annotations.NullMarked;
