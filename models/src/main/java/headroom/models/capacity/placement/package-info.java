/**
 * Decides into which leaf queue a submission goes, and with what priority. Start at {@link
 * Placement}. {@link MappingRules} applies the rules that {@link RuleReader} reads, {@link
 * QueueCreation} makes missing queues, and {@link QueueAccess} checks the access lists.
 */
@NullMarked
package headroom.models.capacity.placement;

import org.jspecify.annotations.NullMarked;
