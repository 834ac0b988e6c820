/**
 * The reader of a plain table of jobs, as a spreadsheet or a database exports it. Start at {@link
 * CsvReader}; {@link Header} finds the columns and {@link Cells} reads their values.
 */
@NullMarked
package headroom.traces.importers.csv;

import org.jspecify.annotations.NullMarked;
