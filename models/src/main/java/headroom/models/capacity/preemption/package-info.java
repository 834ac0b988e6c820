/**
 * The Capacity Scheduler's preemption monitor. Start at {@link PreemptionMonitor}. In each {@link
 * Round}, {@link IdealShares} works out what every queue should hold, and the selectors choose
 * victims among those that hold more. A victim dies if it is chosen again after a wait.
 *
 * <p>The scheduler is seen only through {@link SchedulerView}.
 */
@NullMarked
package headroom.models.capacity.preemption;

import org.jspecify.annotations.NullMarked;
