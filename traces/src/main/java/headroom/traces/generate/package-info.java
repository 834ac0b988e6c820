/**
 * Makes workloads. {@link WorkloadSpec} makes one from a short description: each {@link
 * GeneratedTenant} submits at its {@link Arrivals}, and takes its sizes and times from a {@link
 * RandomQuantity} each. {@link Growth} scales a recorded one, with {@link CopyTimes} for the added
 * applications; {@link LargerJobs} scales each. Both take {@link GrowthFactors}. {@link
 * EstimatedShape} varies what an import had to guess.
 *
 * <p>All randomness comes from a seed, through generators and functions that give the same numbers
 * on every machine.
 */
@NullMarked
package headroom.traces.generate;

import org.jspecify.annotations.NullMarked;
