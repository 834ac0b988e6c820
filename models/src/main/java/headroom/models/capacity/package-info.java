/**
 * YARN's Capacity Scheduler. Start at {@link CapacityModel}. A heartbeat goes to {@link Allocator},
 * which lets {@link Search} walk the queues for a {@link Proposal} and then commits it; {@link
 * Pace} decides which heartbeats can be left out.
 *
 * <p>A {@link Leaf} has its {@link Users}, {@link UserLimits}, {@link Activation} and {@link
 * ActiveApps}. What a queue holds in one partition is its {@link QueueBooks}. The formulas are in
 * {@code limits}, and the configuration in {@code config}.
 *
 * <p>Whatever changes the result of a search calls {@link Pace#changed}. Judging and sampling never
 * fill a cache that a decision reads.
 */
@NullMarked
package headroom.models.capacity;

import org.jspecify.annotations.NullMarked;
