/**
 * The work that applications do. A {@link StageGraph} says which {@link Stage} of an application is
 * ready, and the {@link TaskRunner} runs each {@link Task} in a container until it ends.
 *
 * <p>A container may run any number of tasks, one after another or at once. Nothing here allocates
 * or releases one.
 *
 * <p>With contention, {@link NodeCores} shares a node's cores among its tasks. {@link CpuDemand} is
 * what a task wants, and {@link SlowedTasks} has the formulas of its speed. A node whose cores
 * suffice only adds up demand, and its tasks keep the ends that they were given.
 */
@NullMarked
package headroom.engine.work;

import org.jspecify.annotations.NullMarked;
