/**
 * Why work waited, in words and numbers, from the files of a finished run. Start at {@link
 * Explanation}. The arithmetic of each limit comes from the model, through {@code limits.json}.
 */
@NullMarked
package headroom.reports.explain;

import org.jspecify.annotations.NullMarked;
