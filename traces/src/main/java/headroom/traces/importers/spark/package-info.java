/**
 * The reader of Spark's event logs. Start at {@link SparkReader}, which reads each {@link SparkLog}
 * into a {@link SparkLogAttempt}. {@link SparkAppMapper} makes an application of it: {@link
 * SparkStageMapper} gives the stages, {@link StageTasks} their tasks, and {@link DriverProperties}
 * and {@link SparkContainerSizes} the conf.
 *
 * <p>Whatever the application waited for is left out, since a replay decides that for itself.
 */
@NullMarked
package headroom.traces.importers.spark;

import org.jspecify.annotations.NullMarked;
