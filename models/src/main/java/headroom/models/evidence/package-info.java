/**
 * How every scheduler puts a limit into words and numbers. Its own evidence classes know the
 * formulas, and write what they find into a {@link LimitDraft}.
 */
@NullMarked
package headroom.models.evidence;

import org.jspecify.annotations.NullMarked;
