/**
 * Autoscaling policies as data: what their files say, without the algorithms. Start at {@link
 * Autoscaling}.
 */
@NullMarked
package headroom.engine.scaling;

import org.jspecify.annotations.NullMarked;
