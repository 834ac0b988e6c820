/**
 * The shapes in which traces come, whatever they mean: {@link Items} streams JSON and XML, {@link
 * Table} delimited rows and {@link Lines} plain lines. {@link Numerals} and {@link Dates} read
 * values as people spell them.
 */
@NullMarked
package headroom.traces.importers.text;

import org.jspecify.annotations.NullMarked;
