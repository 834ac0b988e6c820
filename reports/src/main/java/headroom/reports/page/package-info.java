/**
 * One offline HTML file of text, tables and figures. Start at {@link Page}. All text passes through
 * {@link Html}, so a name from a user's file stays text. The page's behaviour is in the resources
 * {@code page.js} and {@code plots.js}.
 */
@NullMarked
package headroom.reports.page;

import org.jspecify.annotations.NullMarked;
