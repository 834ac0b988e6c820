/**
 * What the reports say. {@link RunReport} and {@link ComparisonReport} each fill a page, section by
 * section, from the folders of finished runs.
 */
@NullMarked
package headroom.reports.html;

import org.jspecify.annotations.NullMarked;
