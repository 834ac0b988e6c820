package headroom.models.apps;

import headroom.engine.cluster.Container;
import headroom.engine.events.Timers;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;

/** What an {@link AppModel} acts through: a YARN application master, or a Mesos framework. */
public interface AppContext {
  long nowMs();

  StageGraph stages();

  /** Says that {@link AppModel#containersWanted} has changed, other than by a container's start. */
  void demandChanged(int kind);

  /** Brings the master's next heartbeat forward, and starts its shorter intervals again. */
  void heartbeatNow();

  /** Starts the first waiting task of a stage, which takes {@code extraMs} longer this time. */
  Task run(Stage stage, Container container, long extraMs);

  /** Stops a running task, which then waits again. */
  void kill(Task task);

  /** Makes a finished task wait again. */
  void repeat(Stage stage, int task);

  /** Lets a container in which no task runs exit. */
  void release(Container container);

  /** Gives back a container in which no task runs, when the master next speaks. */
  void releaseAtHeartbeat(Container container);

  /**
   * Returns a timer, not yet set, which fires before containers are allocated in its millisecond.
   */
  Timers.Timer newTimer(Runnable action);

  /** Opens the stages that are ready, and lets the model schedule. It is for a timer's action. */
  void update();
}
