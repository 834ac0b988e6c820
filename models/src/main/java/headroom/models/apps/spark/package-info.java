/**
 * Spark's driver: tasks in the slots of executors. Start at {@link SparkApp}. {@link
 * ExecutorTarget} is dynamic allocation, {@link SparkExecutors} finds free slots and idle
 * executors, and {@link DagScheduler} chooses the next task and repeats what was lost.
 */
@NullMarked
package headroom.models.apps.spark;

import org.jspecify.annotations.NullMarked;
