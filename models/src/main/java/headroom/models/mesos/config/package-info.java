/**
 * The meaning of the scenario's {@code mesos} block and of an application's {@code conf}. Start at
 * {@link MesosConfig}. Every mistake in either becomes an input error here, before a run starts.
 */
@NullMarked
package headroom.models.mesos.config;

import org.jspecify.annotations.NullMarked;
