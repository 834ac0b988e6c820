/**
 * Hadoop's configuration files, with the meaning that Hadoop's {@code Configuration} gives them.
 * Start at {@link HadoopFiles}. What a property means is up to the models.
 *
 * <p>Nothing here reads the environment or the network, and no secret leaves this package.
 */
@NullMarked
package headroom.traces.config;

import org.jspecify.annotations.NullMarked;
