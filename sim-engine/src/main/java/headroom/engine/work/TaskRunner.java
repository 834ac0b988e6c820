package headroom.engine.work;

import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Container;
import headroom.engine.events.EventQueue;
import headroom.engine.spec.Scenario;

/** The running tasks of a simulation, and when each will finish. */
public final class TaskRunner {
  /** Most tasks are shorter than this. */
  private static final int HORIZON_MS = 2_000_000;

  private final Clock clock;
  private final EventQueue<Task> ends = new EventQueue<>(HORIZON_MS);
  private int running;

  public TaskRunner(Clock clock) {
    this.clock = clock;
  }

  public int running() {
    return running;
  }

  /** Starts the first waiting task of a stage, which takes {@code extraMs} longer this time. */
  public Task start(Stage stage, Container container, long extraMs, Task.Listener listener) {
    var task = new Task(stage, stage.startTask(clock.nowMs()), container, listener);
    ends.add(task, clock.nowMs() + stage.durations.ms(task.index) + extraMs);
    changeRunning(1);
    return task;
  }

  /** Stops a running task. It waits again, and its next try takes the whole duration. */
  public void kill(Task task) {
    task.stage().retryTask(task.index);
    task.index = Task.KILLED;
    changeRunning(-1);
  }

  /** Returns the earliest time at which a task may finish, or {@link Scenario#NEVER}. */
  public long nextEndMs() {
    return ends.nextMs();
  }

  /** Finishes the tasks that are due now, in the order in which their containers were allocated. */
  public void finishDue() {
    long nowMs = clock.nowMs();
    for (Task task = ends.poll(nowMs); task != null; task = ends.poll(nowMs)) {
      task.stage().finishTask(nowMs);
      changeRunning(-1);
      task.listener.taskFinished(task);
    }
  }

  private void changeRunning(int change) {
    running += change;
    clock.noteProgress(clock.nowMs());
  }
}
