/**
 * Headroom beside the real Hadoop schedulers. Start at {@link headroom.conformance.SideBySide},
 * which runs one scenario on both and compares the tables; {@link headroom.conformance.Main} is the
 * command behind {@code conformance/run}. Nothing in the product depends on this module.
 */
@NullMarked
package headroom.conformance;

import org.jspecify.annotations.NullMarked;
