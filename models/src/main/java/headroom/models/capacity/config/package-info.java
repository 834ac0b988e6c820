/**
 * What {@code capacity-scheduler.xml} means. Start at {@link QueueTree}, which reads and checks the
 * hierarchy. A {@link QueueConfig} holds one queue's settings, and gives its {@link Share} of each
 * partition as {@link LegacyShares} or {@link VectorShares} works it out.
 *
 * <p>Nothing here knows of applications or of what is in use.
 */
@NullMarked
package headroom.models.capacity.config;

import org.jspecify.annotations.NullMarked;
