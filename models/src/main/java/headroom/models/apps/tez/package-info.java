/** Tez's application master, which reuses containers. Start at {@link TezApp}. */
@NullMarked
package headroom.models.apps.tez;

import org.jspecify.annotations.NullMarked;
