/**
 * How faithfully each of Hadoop's scheduling properties is simulated. {@link PropertyTable} is the
 * one list; {@link Fidelity} turns it into warnings, and a test keeps {@code docs/fidelity.md} in
 * step with it.
 *
 * <p>No warning quotes a property's value, since a site's files may hold secrets.
 */
@NullMarked
package headroom.models.fidelity;

import org.jspecify.annotations.NullMarked;
