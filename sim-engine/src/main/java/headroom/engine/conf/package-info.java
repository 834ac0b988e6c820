/**
 * An application's own properties, which importers write and models read. Start at {@link ConfKey},
 * the list of those that are modelled. {@link AppConf} reads their values, and {@link
 * SparkContainers} has the sizes that follow from Spark's.
 */
@NullMarked
package headroom.engine.conf;

import org.jspecify.annotations.NullMarked;
