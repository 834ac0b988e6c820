package headroom.models.apps;

import headroom.engine.cluster.Container;
import headroom.engine.nodes.Node;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;
import org.jspecify.annotations.Nullable;

/** One application's decisions. Its {@link AppContext} makes all the calls. */
public interface AppModel {
  /** Returns how many kinds of container it has. */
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

  /** Returns whether it takes a container that has been allocated. */
  default boolean hasUseFor(Container container) {
    return containersWanted(container.group().kind()) > 0;
  }

  /** It has been given a container that it has use for. */
  void containerStarted(Container container);

  /**
   * One of its containers has been preempted, killed or lost. It must kill the tasks that ran
   * there.
   */
  void containerLost(Container container);

  void taskFinished(Task task);

  /** Under YARN, a node has left. Its containers are lost next. */
  default void nodeLeft(Node node) {}

  /** Returns whether it is to be told its headroom. The answer never changes. */
  default boolean usesHeadroom() {
    return false;
  }

  /** Comes in each of its master's heartbeats, before the new containers. */
  default void headroomTold(AppHeadroom headroom) {}

  /** Returns whether the next heartbeat may change its mind, even if it brings no container. */
  default boolean needsHeartbeat() {
    return false;
  }

  /** Follows each batch of the calls above, for the decisions that depend on all of them. */
  default void schedule() {}

  /** Returns why it has given up, if it has. */
  default @Nullable String failure() {
    return null;
  }

  /** No call follows. It must clear its timers. */
  default void stop() {}
}
