/**
 * The two file formats of results. {@link CsvWriter} and {@link CsvReader} handle tables, with the
 * cell rules in {@link CsvBuffer}; {@link Json} handles documents. Nothing here knows a column.
 */
@NullMarked
package headroom.reports.format;

import org.jspecify.annotations.NullMarked;
