/**
 * Makes workloads: {@link Growth} scales a recorded one, and {@link WorkloadSpec} draws one from a
 * short description of its tenants.
 *
 * <p>All randomness comes from a seed, through generators and functions that give the same numbers
 * on every machine.
 */
@NullMarked
package headroom.traces.generate;

import org.jspecify.annotations.NullMarked;
