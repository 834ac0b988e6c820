/**
 * The order in which a leaf queue's applications are offered a node. To add one, implement {@link
 * AppOrder} and name it in the queue's {@code ordering-policy}.
 */
@NullMarked
package headroom.models.capacity.ordering;

import org.jspecify.annotations.NullMarked;
