package headroom.models.control;

import headroom.engine.ClusterControl;
import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeState;
import headroom.engine.results.NodeEvent;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The nodes of one group whose number a policy sets, or that are spot nodes, or both. */
final class NodePool {
  /** How a policy takes nodes away. */
  record Removal(long drainTimeoutMs, boolean emptyAtOnce, Predicate<Node> spared) {
    static Removal draining(long timeoutMs) {
      return new Removal(timeoutMs, false, node -> false);
    }
  }

  /** A place that one machine after another takes. */
  private final class Place {
    final Node node;
    final Timers.Timer joinTimer = timers.newTimer(this::join);

    /** Whether it counts toward the size. If so, a machine that is lost here is replaced. */
    boolean wanted;

    /** Whether a resize waits for its machine to join or to leave. */
    boolean resizing;

    /** Whether its machine has had notice of its loss, which is still to come. */
    boolean noticed;

    Place(Node node) {
      this.node = node;
      wanted = !node.isSpare();
    }

    boolean isLeavingByPolicy() {
      return resizing && !wanted && !noticed;
    }

    private void join() {
      control.join(node);
    }
  }

  final NodeGroup group;
  final long startupMs;
  private final Cluster cluster;
  private final ClusterControl control;
  private final Timers timers;
  private final Map<Node, Place> places = new LinkedHashMap<>();
  private final long replacementMs;
  private Runnable onResized = () -> {};
  private int size;
  private int starting;
  private int resizing;

  /**
   * Takes the group's nodes, of which there is at least one, and how long new ones take to start.
   */
  NodePool(
      List<Node> nodes, long startupMs, Cluster cluster, ClusterControl control, Timers timers) {
    this.startupMs = startupMs;
    this.cluster = cluster;
    this.control = control;
    this.timers = timers;
    group = nodes.get(0).group();
    size = group.count();
    SpotSpec spot = group.spot();
    replacementMs = spot == null || spot.startupMs() == null ? startupMs : spot.startupMs();
    nodes.forEach(node -> places.put(node, new Place(node)));
  }

  /** Sets what happens when the last node of a resize has joined or left. */
  void onResized(Runnable action) {
    onResized = action;
  }

  Set<Node> nodes() {
    return places.keySet();
  }

  Node anyNode() {
    return nodes().iterator().next();
  }

  /** Returns the nodes that run or are on order, without those that a policy is taking away. */
  int size() {
    return size;
  }

  int starting() {
    return starting;
  }

  long replacementMs() {
    return replacementMs;
  }

  boolean isResizing() {
    return resizing > 0;
  }

  /** Returns how many nodes are in a drain that can be cancelled. */
  int draining() {
    return resizing == 0
        ? 0
        : (int) places.values().stream().filter(Place::isLeavingByPolicy).count();
  }

  /** Adds nodes. Draining ones return before any is ordered. */
  void grow(int count) {
    int target = size + count;
    for (Place place : where(Place::isLeavingByPolicy, target - size)) {
      setWanted(place, true);
      control.cancelDrain(place.node);
    }
    for (Place place : where(each -> !each.wanted && !each.noticed, target - size)) {
      setWanted(place, true);
      setResizing(place, true);
      order(place, startupMs);
    }
    // No place is free, so these are ordered when the machines in them have been lost.
    where(each -> !each.wanted, target - size).forEach(place -> setWanted(place, true));
  }

  /**
   * Takes away up to that many: first those that cannot work, then those with the fewest
   * containers.
   */
  void shrink(int count, Removal removal) {
    List<Place> leaving =
        places.values().stream()
            .filter(place -> place.wanted && (place.noticed || !removal.spared.test(place.node)))
            .sorted(
                Comparator.comparingInt(this::work).thenComparingInt(place -> -place.node.number()))
            .limit(count)
            .toList();
    // All are marked first, so that the resize does not end with the first that leaves at once.
    for (Place place : leaving) {
      setWanted(place, false);
      setResizing(place, !place.noticed);
    }
    for (Place place : leaving) {
      if (place.noticed) {
        continue;
      }
      if (!place.node.present()
          || removal.drainTimeoutMs == 0
          || (removal.emptyAtOnce && work(place) == 0)) {
        control.remove(place.node);
      } else {
        control.drain(place.node, removal.drainTimeoutMs);
      }
    }
  }

  /** The vendor says that it will take a present node back. */
  void notice(Node node, long noticeMs) {
    place(node).noticed = true;
    if (noticeMs > 0 && !node.isDraining()) {
      control.drain(node, noticeMs);
    }
  }

  boolean hasNotice(Node node) {
    return place(node).noticed;
  }

  /** The vendor takes a node back, which may have drained by now. */
  void reclaim(Node node) {
    Place place = place(node);
    place.noticed = false;
    if (node.present()) {
      control.reclaim(node);
    }
    if (place.wanted) {
      order(place, replacementMs);
    }
  }

  void nodeChanged(NodeEvent event) {
    Place place = place(event.node());
    if (event.before() == NodeState.STARTING) {
      starting--;
      place.joinTimer.set(Scenario.NEVER);
    }
    if (event.after() == NodeState.STARTING) {
      starting++;
    } else if (event.after() != NodeState.DRAINING && place.resizing) {
      setResizing(place, false);
      if (resizing == 0) {
        onResized.run();
      }
    }
  }

  private int work(Place place) {
    return place.node.state() == NodeState.RUNNING ? cluster.containersOn(place.node).size() : -1;
  }

  private void order(Place place, long afterMs) {
    control.order(place.node);
    place.joinTimer.set(cluster.nowMs() + afterMs);
  }

  private List<Place> where(Predicate<Place> condition, int most) {
    return places.values().stream().filter(condition).limit(most).toList();
  }

  private Place place(Node node) {
    return Objects.requireNonNull(places.get(node));
  }

  private void setWanted(Place place, boolean wanted) {
    place.wanted = wanted;
    size += wanted ? 1 : -1;
  }

  private void setResizing(Place place, boolean value) {
    resizing += (value ? 1 : 0) - (place.resizing ? 1 : 0);
    place.resizing = value;
  }
}
