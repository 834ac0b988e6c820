package headroom.engine;

import headroom.engine.api.Named;
import headroom.engine.cluster.Cluster;
import headroom.engine.results.NodeEvent;
import headroom.engine.waits.WaitExplainer;

/** Changes the cluster from outside the scheduler, as an operator or an autoscaler does. */
public interface Controller {
  /**
   * Makes one controller for each run. All that are listed as a service take part, in order of
   * name.
   */
  interface Factory extends Named {
    Controller create(RunInput input, Cluster cluster, ClusterControl control);
  }

  /** Returns when it next has something to do, or {@link Scenario#NEVER}. */
  long nextMs();

  /** Makes the changes that are due. It is called at {@link #nextMs}, before any task finishes. */
  void act();

  /**
   * Returns whether it reacts to the run, for as long as that lasts. Only then are the methods
   * below called. While a controller that only follows a plan has something to do, no run stalls.
   */
  default boolean reacts() {
    return false;
  }

  /** Returns how much longer a run may go without progress, because it may yet add nodes. */
  default long longestReactionMs() {
    return 0;
  }

  /** Hears of a change, its own or not. It must make none in return. */
  default void nodeChanged(NodeEvent event) {}

  /** All events of a millisecond are done. */
  default void endMillisecond() {}

  /** Returns an explainer that also names the waits which the controller is about to end. */
  default WaitExplainer explaining(WaitExplainer scheduler) {
    return scheduler;
  }
}
