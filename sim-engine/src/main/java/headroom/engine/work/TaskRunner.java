package headroom.engine.work;

import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Container;
import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.results.CoreSample;
import headroom.engine.results.CpuBasis;
import headroom.engine.spec.Scenario;
import org.jspecify.annotations.Nullable;

/** The running tasks of a simulation, and when each will finish. */
public final class TaskRunner {
  /** Most tasks are shorter than this. */
  private static final int HORIZON_MS = 2_000_000;

  private final Clock clock;

  /** Each is a {@link Task}, or the moved end of one. */
  private final EventQueue<Event> ends = new EventQueue<>(HORIZON_MS);

  private final @Nullable SharedCores cores;
  private int running;
  private @Nullable TaskWatcher watcher;

  /** Makes a runner without contention: each task takes the time that the workload gives it. */
  public TaskRunner(Clock clock) {
    this.clock = clock;
    cores = null;
  }

  /** Makes a runner whose tasks share the cores of their nodes. */
  public TaskRunner(Clock clock, Topology topology, ContentionSettings settings) {
    this.clock = clock;
    cores = new SharedCores(topology, settings, ends);
  }

  public void watch(TaskWatcher newWatcher) {
    watcher = newWatcher;
  }

  public int running() {
    return running;
  }

  /** Starts the first waiting task of a stage, which has {@code extraMs} more work this time. */
  public Task start(Stage stage, Container container, long extraMs, Task.Listener listener) {
    long nowMs = clock.nowMs();
    int index = stage.startTask(nowMs);
    long endMs = nowMs + stage.durations.ms(index) + extraMs;
    Task task;
    if (cores == null) {
      task = new Task(stage, index, container, listener);
    } else {
      CpuDemand demand = cores.demand(stage, container.app());
      var sharing = new CpuTask(stage, index, container, listener, demand, nowMs, endMs);
      cores.start(sharing);
      task = sharing;
    }
    ends.add(task, endMs);
    if (watcher != null) {
      watcher.taskStarted(task);
    }
    running++;
    clock.noteProgress(nowMs);
    return task;
  }

  /** Stops a running task. It waits again, and its next try takes the whole duration. */
  public void kill(Task task) {
    task.stage().retryTask(task.index);
    task.index = Task.KILLED;
    stopped(task);
  }

  /**
   * Returns the earliest time at which a task may finish, or {@link Scenario#NEVER}. It must be
   * asked before the clock moves on, because this is when changed nodes share their cores anew.
   */
  public long nextEndMs() {
    if (cores != null) {
      cores.shareChanged(clock.nowMs());
    }
    return ends.nextMs();
  }

  /** Finishes the tasks that are due now, in the order in which their containers were allocated. */
  public void finishDue() {
    long nowMs = clock.nowMs();
    for (Event end = ends.poll(nowMs); end != null; end = ends.poll(nowMs)) {
      Task task = end instanceof SlowedTasks.End moved ? moved.task : (Task) end;
      task.stage().finishTask(nowMs);
      stopped(task);
      task.listener.taskFinished(task);
    }
  }

  /** Returns the use of a partition's cores now; null without contention. */
  public @Nullable CoreSample sample(Partition partition) {
    if (cores == null) {
      return null;
    }
    cores.shareChanged(clock.nowMs());
    return cores.sample(partition);
  }

  /**
   * Ends the run, and charges the tasks that still run with the time that they have lost. Returns
   * null without contention.
   */
  public @Nullable CpuBasis close() {
    if (cores == null) {
      return null;
    }
    cores.stopAll(clock.nowMs());
    return cores.basis();
  }

  /** After a run, warns of what its recorded work cannot tell about the scenario's cores. */
  public void warn(Scenario scenario, Warnings warnings) {
    if (cores != null) {
      cores.warn(scenario, warnings);
    }
  }

  private void stopped(Task task) {
    if (cores != null) {
      cores.stop((CpuTask) task, clock.nowMs());
    }
    if (watcher != null) {
      watcher.taskStopped(task, task.index == Task.KILLED || task.stage().isRepeat(task.index));
    }
    running--;
    clock.noteProgress(clock.nowMs());
  }
}
