/**
 * What applications do with offers. Start at {@link Framework}, which runs an application's stages.
 * {@link TaskFramework}, {@link FineSpark} and {@link CoarseSpark} each answer offers in their way.
 */
@NullMarked
package headroom.models.mesos.framework;

import org.jspecify.annotations.NullMarked;
