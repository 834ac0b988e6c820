/**
 * The folder of a run's results. {@link RunWriter} fills it while the run goes on, and {@link
 * RunFolder} reads it back. The columns are in {@link ContainerTable}, {@link AppTables}, {@link
 * SampleTables} and {@link OfferTables}.
 */
@NullMarked
package headroom.reports.tables;

import org.jspecify.annotations.NullMarked;
