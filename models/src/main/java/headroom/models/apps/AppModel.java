package headroom.models.apps;

import headroom.engine.cluster.Container;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;
import org.jspecify.annotations.Nullable;

/** One application's decisions. Its {@link AppContext} makes all the calls. */
public interface AppModel {
  /** Returns how many kinds of container it has: one, or no more than its stages. */
  int kinds();

  ContainerKind kind(int number);

  /** Returns how many more containers of a kind it wants than it has been given. */
  long containersWanted(int kind);

  default MasterTiming timing() {
    return MasterTiming.EVERY_SECOND;
  }

  /** Its master has been launched, perhaps not for the first time. It must let its stages begin. */
  void start();

  /** The stage's tasks may start. If it has none, it has already finished. */
  void stageOpened(Stage stage);

  /** It has been given a container that it wants. */
  void containerStarted(Container container);

  /**
   * One of its containers has been preempted, killed or lost. It must kill the tasks that ran
   * there.
   */
  void containerLost(Container container);

  void taskFinished(Task task);

  /** Follows each batch of the calls above, for the decisions that depend on all of them. */
  default void schedule() {}

  /** Returns why it has given up, if it has. */
  default @Nullable String failure() {
    return null;
  }

  /** No call follows. It must clear its timers. */
  default void stop() {}
}
