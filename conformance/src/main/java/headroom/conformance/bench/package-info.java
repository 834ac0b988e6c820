/**
 * The benchmarks. Start at {@link headroom.conformance.bench.BenchCommand}, whose catalogue leads
 * to {@link headroom.conformance.bench.Races} (process against process) and {@link
 * headroom.conformance.bench.WarmMeasures} (inside one JVM). No test depends on a time.
 */
@NullMarked
package headroom.conformance.bench;

import org.jspecify.annotations.NullMarked;
