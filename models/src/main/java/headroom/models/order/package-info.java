/** Collections that keep queues, applications and frameworks in the order of their turns. */
@NullMarked
package headroom.models.order;

import org.jspecify.annotations.NullMarked;
