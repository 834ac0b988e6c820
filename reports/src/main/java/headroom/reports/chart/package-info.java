/**
 * What a chart shows, apart from how it is drawn: a {@link Chart} of curves, a {@link BarChart}, or
 * a {@link ChartGrid} of small charts. The same {@link Figure} goes into the page and into files.
 */
@NullMarked
package headroom.reports.chart;

import org.jspecify.annotations.NullMarked;
