/**
 * The reader of Spark's event logs; start at {@link SparkReader}. YARN sees executors and not
 * Spark's tasks, so each executor becomes one task.
 */
@NullMarked
package headroom.traces.importers.spark;

import org.jspecify.annotations.NullMarked;
