/** Marks what programs and plug-ins may rely on, and finds plug-ins. Start at {@link Api}. */
@NullMarked
package headroom.engine.api;

import org.jspecify.annotations.NullMarked;
