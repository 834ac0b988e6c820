package headroom.models.yarn;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.NodeVisitors;
import headroom.engine.events.Heartbeats;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Decides when a draining node may leave, as Hadoop's {@code DecommissioningNodesWatcher} does. Its
 * heartbeats are delivered only when that, or its size, may have changed.
 */
final class DrainingNodes {
  private static final class Drain {

    final Timers.Timer timeout;

    /** Hadoop counts from the first heartbeat in the drain. */
    long deadlineMs = Container.NOT_YET;

    Drain(Timers.Timer timeout) {
      this.timeout = timeout;
    }
  }

  private final Cluster cluster;
  private final NodeVisitors visitors;
  private final Heartbeats heartbeats;
  private final Timers timers;
  private final Map<Node, Drain> drains = new HashMap<>();

  /**
   * Whether a heartbeat that leaves a node's size as it is still refreshes the scheduler's limits.
   */
  private final boolean alwaysRefresh;

  private long refreshedVersion = -1;

  DrainingNodes(Cluster cluster, Heartbeats heartbeats, Timers timers, boolean alwaysRefresh) {
    this.alwaysRefresh = alwaysRefresh;
    this.cluster = cluster;
    this.heartbeats = heartbeats;
    this.timers = timers;
    visitors = cluster.visitors();
  }

  void add(Node node) {
    heartbeats.setDraining(node.number(), true);
    drains.put(node, new Drain(timers.newTimer(() -> requireHeartbeat(node))));
    requireHeartbeat(node);
  }

  void remove(Node node) {
    Drain drain = drains.remove(node);
    if (drain != null) {
      drain.timeout.set(Scenario.NEVER);
      heartbeats.setDraining(node.number(), false);
    }
  }

  /** Takes a heartbeat, and returns whether it is the node's last. */
  boolean mayLeave(Node node) {
    Drain drain = Objects.requireNonNull(drains.get(node));
    long nowMs = cluster.nowMs();
    if (drain.deadlineMs == Container.NOT_YET) {
      // Hadoop's timeout is in whole seconds.
      drain.deadlineMs =
          node.drainTimeoutMs() == Scenario.NEVER
              ? Scenario.NEVER
              : nowMs + node.drainTimeoutMs() / 1000 * 1000;
      drain.timeout.set(drain.deadlineMs > nowMs ? drain.deadlineMs : Scenario.NEVER);
    }
    // A running container's application is unfinished, so this waits for containers too.
    return nowMs >= drain.deadlineMs || !visitors.hasAny(node);
  }

  /**
   * Returns whether a refresh could change a limit. While requests wait, each search stores its
   * own.
   */
  boolean isRefreshDue() {
    return alwaysRefresh
        && !drains.isEmpty()
        && (cluster.version() != refreshedVersion || cluster.pendingContainers() > 0);
  }

  void refreshed() {
    refreshedVersion = cluster.version();
  }

  /** Is called before the cluster forgets the application. */
  void appEnding(App app) {
    if (!drains.isEmpty()) {
      visitors.nodesOf(app).filter(Node::isDraining).forEach(this::requireHeartbeat);
    }
  }

  void requireHeartbeat(Node node) {
    heartbeats.deliverNext(node.number());
  }
}
