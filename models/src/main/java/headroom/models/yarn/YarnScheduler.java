package headroom.models.yarn;

import headroom.engine.QueueView;
import headroom.engine.cluster.Container;
import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Node;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitExplainer;
import java.util.List;

/**
 * The decisions of one of YARN's schedulers. It allocates and kills containers through each
 * application's {@link ApplicationMaster}, and tells {@link Heartbeats} which nodes it need not
 * hear from.
 */
public interface YarnScheduler {
  /** The node is already in the topology's totals, and its heartbeats are delivered. */
  void addNode(Node node);

  /** The node is already out of the totals. Releases its containers and drops its reservation. */
  void removeNode(Node node);

  /** A node has begun to drain, or its drain has been cancelled. */
  default void drainChanged(Node node) {}

  /**
   * A draining node has shrunk, or one has returned, in which case its size need not have {@code
   * changed}. The topology's totals are up to date.
   */
  default void resizeNode(Node node, boolean changed) {}

  /**
   * Returns whether each heartbeat of a draining node is to {@link #resizeNode}, changed or not.
   */
  default boolean resizesAtEveryHeartbeat() {
    return false;
  }

  /** Places, checks and admits an application. The cluster hears of it only after this returns. */
  YarnApp admit(ApplicationMaster master) throws Refusal;

  /** Returns the path of the queue that a refused application was meant for. It creates none. */
  String intendedQueue(AppSpec app);

  /** A container has ended, for whatever reason, and is already off its node. */
  void released(Container container);

  /** Called in every millisecond that is visited, before the masters' and nodes' heartbeats. */
  default void beforeHeartbeats() {}

  void heartbeat(Node node);

  /** Returns the next time after now at which periodic work can change something. */
  default long nextPeriodicMs() {
    return Scenario.NEVER;
  }

  /** Does the periodic work that is due. It is called in every millisecond that is visited. */
  default void periodic(boolean nodesChanged) {}

  /** Returns the leaf queues that exist now. */
  List<? extends QueueView> leafQueues();

  /** Creates a leaf named {@link QueueView#EXAMPLE} wherever submissions may; no run follows. */
  default List<? extends QueueView> createExampleQueues() {
    return List.of();
  }

  /** Returns whether decisions depend on a resource type. */
  boolean considers(int type);

  /** Returns what says why applications wait. */
  WaitExplainer explainer();
}
