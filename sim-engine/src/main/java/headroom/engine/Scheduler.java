package headroom.engine;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.nodes.Node;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitExplainer;
import java.util.List;

/**
 * A model of a cluster manager and its applications. The simulation calls the methods up to {@link
 * #act} in the order of their declaration within each millisecond that it visits; the model records
 * what it decides in the {@link Cluster}. A visit at which nothing is due must change nothing.
 */
public interface Scheduler {
  /** The clock has moved. */
  default void beginMillisecond() {}

  /** A node is no longer present. All its containers must be released. */
  void nodeLeft(Node node);

  void nodeJoined(Node node);

  /**
   * A node begins to drain. Once it may leave, the scheduler records {@link NodeChange#DRAINED} and
   * releases its containers.
   */
  void nodeDraining(Node node);

  /** A node's drain is cancelled, and it has its full size again. */
  void nodeReturned(Node node, boolean hadShrunk);

  /** An application arrives. It must be admitted or rejected. */
  void submit(App app);

  /**
   * Lets applications do what is due. Those that waited for one that ends here are submitted next,
   * in time for this millisecond's allocations.
   */
  default void actForApplications() {}

  /** Does what is due of its own work: nodes' heartbeats, offer rounds, periodic monitors. */
  void act();

  /** Returns the next time after now at which {@link #act} has work, or {@link Scenario#NEVER}. */
  long nextActionMs();

  /** Returns the leaf queues that exist now. Order by path saves the sampler a sort. */
  List<? extends QueueView> leafQueues();

  /** Creates a leaf named {@link QueueView#EXAMPLE} wherever submissions may; no run follows. */
  default List<? extends QueueView> createExampleQueues() {
    return List.of();
  }

  /** Returns the path of the queue for an application that is not submitted. It creates none. */
  default String intendedQueue(AppSpec app) {
    return app.queue();
  }

  /** Returns whether decisions depend on a resource type. */
  boolean considers(int type);

  /** Returns what says why applications wait. */
  WaitExplainer explainer();

  /** Returns an application's runtime if every request were met at once. */
  long idealRuntimeMs(AppSpec app);

  /** Returns when an application's wait ended, or {@link Container#NOT_YET}. */
  default long waitEndMs(App app) {
    return app.startMs();
  }

  /** Returns how long a run may go without progress before it has stalled. */
  default long stallAfterMs() {
    return 600_000;
  }

  /** Called just before each sample, for a model that reports series of its own. */
  default void sampling() {}
}
