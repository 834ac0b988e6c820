/**
 * YARN's Fair Scheduler. Start at {@link FairModel}, which hands a node's heartbeat to {@link
 * Assignment}. A {@link ParentQueue} offers the node to its children in their {@link Ranks}, a
 * {@link LeafQueue} to its applications, and an {@link Attempt} takes or reserves it. {@link
 * Updates} refreshes demand and fair shares, and {@link Preemption} serves those that starve.
 *
 * <p>A heartbeat that finds nothing changes nothing. Each queue's {@link Threshold} says what a
 * node must offer before the queue is worth a visit, and {@link Wakeups} lets the other nodes
 * sleep.
 */
@NullMarked
package headroom.models.fair;

import org.jspecify.annotations.NullMarked;
