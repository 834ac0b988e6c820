/**
 * The books: nodes, applications, their requests and their containers. Start at {@link Cluster},
 * through which a scheduler makes every change. Nothing here decides anything.
 */
@NullMarked
package headroom.engine.cluster;

import org.jspecify.annotations.NullMarked;
