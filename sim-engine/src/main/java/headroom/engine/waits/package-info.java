/**
 * Why applications wait. {@link WaitLedger} charges each millisecond of an unmet request to one
 * {@link Blame}, which a model's {@link Judge} names; {@link Room} judges what all models share.
 */
@NullMarked
package headroom.engine.waits;

import org.jspecify.annotations.NullMarked;
