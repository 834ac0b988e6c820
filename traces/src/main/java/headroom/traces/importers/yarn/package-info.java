/**
 * Readers of what a ResourceManager records. {@link RestReader} knows only each application's
 * totals, which {@link Rectangles} turns into tasks. {@link LogReader} knows every container:
 * {@link Requests} works out which were asked for together and when, and {@link Stages} what each
 * request waited for.
 */
@NullMarked
package headroom.traces.importers.yarn;

import org.jspecify.annotations.NullMarked;
