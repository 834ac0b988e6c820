/**
 * Draws figures as PNG and SVG files, with JFreeChart. Start at {@link ChartFiles}. Only this
 * package needs fonts, and its classes are loaded only when something is drawn.
 */
@NullMarked
package headroom.reports.image;

import org.jspecify.annotations.NullMarked;
