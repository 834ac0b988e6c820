package headroom.engine.cluster;

import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes, applications and containers of a run. A scheduler records each decision here. */
public final class Cluster {
  private final Topology topology;
  private final Clock clock;
  private final ClusterListener listener;
  private final AllocationCounter allocations = new AllocationCounter();

  /** By queue, then by user. */
  private final Map<String, NavigableMap<String, UserTotals>> totalsByQueue = new HashMap<>();

  /** By node number. Most runs never ask what is on a node, so it is empty until the first does. */
  private final List<List<Container>> containersByNode = new ArrayList<>();

  /** Null in the many runs in which no node drains. */
  private @Nullable NodeVisitors visitors;

  private int liveApps;
  private int runningApps;
  private long pendingContainers;
  private long heldContainers;
  private int reservedContainers;

  private long version;

  public Cluster(Topology topology, Clock clock, ClusterListener listener) {
    this.topology = topology;
    this.clock = clock;
    this.listener = listener;
  }

  public Topology topology() {
    return topology;
  }

  public Clock clock() {
    return clock;
  }

  public long nowMs() {
    return clock.nowMs();
  }

  public AllocationCounter allocations() {
    return allocations;
  }

  public int liveApps() {
    return liveApps;
  }

  /** Returns how many live applications have a master that runs. */
  public int runningApps() {
    return runningApps;
  }

  public long pendingContainers() {
    return pendingContainers;
  }

  public long heldContainers() {
    return heldContainers;
  }

  public int reservedContainers() {
    return reservedContainers;
  }

  /** Returns a number that rises with every change. */
  public long version() {
    return version;
  }

  /** Notes a change in the scheduler's own state that may alter why applications wait. */
  public void schedulerStateChanged() {
    version++;
  }

  /** Returns the totals of the users with a live application in a queue, by name. */
  public Collection<UserTotals> userTotals(String queue) {
    return totalsByQueue.getOrDefault(queue, Collections.emptyNavigableMap()).values();
  }

  /** Returns the live applications of a queue, in order of submission. */
  public List<App> appsIn(String queue) {
    return appsInOrder(userTotals(queue).stream());
  }

  /** Returns a live view of a node's containers, in order of allocation. It must not be changed. */
  public List<Container> containersOn(Node node) {
    if (containersByNode.isEmpty()) {
      topology.nodes().forEach(unused -> containersByNode.add(new ArrayList<>()));
      liveAppsInOrder().stream()
          .flatMap(app -> app.containers().stream())
          .sorted(Comparator.comparingLong(Container::number))
          .forEach(container -> containersOn(container.node()).add(container));
    }
    return containersByNode.get(node.number());
  }

  /** Makes an application live in the queue where it was placed. */
  public void admit(App app, String queue) {
    app.state = AppState.WAITING;

    enter(app, queue);
    liveApps++;
    version++;
  }

  /** Moves a live application that holds no reservation to another queue. */
  public void move(App app, String queue) {
    leave(app);
    addToUserTotals(app, -1);
    enter(app, queue);
    addToUserTotals(app, 1);
    version++;
    listener.waitChanged(app);
  }

  /** Rejects an application that would have run in the queue with that path. */
  public void reject(App app, String intendedQueue, String reason) {
    app.intendedQueue = intendedQueue;
    close(app, AppState.REJECTED, reason);
  }

  /** Notes that its master runs, or has been lost. */
  public void setRunning(App app, boolean running) {
    runningApps += (running ? 1 : 0) - (app.state == AppState.RUNNING ? 1 : 0);
    app.state = running ? AppState.RUNNING : AppState.WAITING;
    if (running && app.startMs == Container.NOT_YET) {
      app.startMs = nowMs();
    }
  }

  /** Ends a live application that holds no container, as finished or failed. */
  public void finish(App app, AppState state, String reason) {
    withdrawRequests(app);
    leave(app);
    liveApps--;
    runningApps -= app.state == AppState.RUNNING ? 1 : 0;
    if (visitors != null) {
      visitors.forget(app);
    }
    version++;
    close(app, state, reason);
  }

  /** Sets how many containers of a kind are asked for and not allocated. */
  public void setPending(App app, Request request, int count) {
    ContainerGroup group = app.group(request);
    ContainerGroup old = app.requested[request.kind() + 1];
    if (old != null && old != group) {
      changePending(old, -old.pending);
    }
    app.requested[request.kind() + 1] = group;
    changePending(group, count - group.pending);
  }

  /** Adds to the pending count of the group that was last asked for of its kind. */
  public void changePending(ContainerGroup group, int change) {
    boolean wasPending = group.pending > 0;
    group.changePending(change);
    pendingContainers += change;
    group.partition.changePending(group.size, change);
    if (wasPending != (group.pending > 0)) {
      group.partition.countPendingSize(group.size, wasPending ? -1 : 1);
      listener.waitChanged(group.app);
    }
    if (change != 0) {
      version++;
    }
  }

  public void withdrawRequests(App app) {
    for (ContainerGroup group : app.requested) {
      if (group != null) {
        changePending(group, -group.pending);
      }
    }
  }

  /**
   * Sets what, beyond queue, user and request, decides why an application waits: its stage of
   * activation, say. Applications that agree in all of these share one explanation.
   */
  public void setWaitTag(App app, int tag) {
    if (app.waitTag != tag) {
      app.waitTag = tag;
      version++;
      listener.waitChanged(app);
    }
  }

  /** Allocates a container on a node. The pending count is the caller's to lower. */
  public Container allocate(App app, Request request, Node node) {
    return allocate(app.group(request), node);
  }

  /** Allocates one more container of the group on the node. */
  public Container allocate(ContainerGroup group, Node node) {
    return add(allocations.add(group.app, nowMs()), group, node);
  }

  /**
   * Starts a row of the tables for a task that runs inside an executor. It is released like a
   * container, but is no allocation and is counted in no number of containers.
   */
  public Container startInside(Container executor, Request task) {
    ContainerGroup group = executor.app().group(task);
    group.insideExecutors = true;
    Container row = add(allocations.nextNumber(), group, executor.node());
    start(row);
    return row;
  }

  private Container add(long number, ContainerGroup group, Node node) {
    Container container = new Container(number, group, node, nowMs());
    group.add(container);
    heldContainers++;
    if (!containersByNode.isEmpty()) {
      containersOn(node).add(container);
    }
    node.changeAllocated(group.size, 1, group.isMaster());
    version++;
    listener.containerOpened(container);
    return container;
  }

  /** Notes that an application, whose containers have ended, begins again from the start. */
  public void discardWork(App app) {
    listener.workDiscarded(app);
  }

  /** Notes that its application has launched a container. */
  public void start(Container container) {
    container.startedMs = nowMs();
    container.group().unstarted--;
    if (visitors != null) {
      visitors.add(container.app(), container.node());
    }
  }

  /** Ends a container, and frees its resources on its node. */
  public void release(Container container, Outcome outcome) {
    ContainerGroup group = container.group();
    container.finishedMs = nowMs();
    container.outcome = outcome;
    group.remove(container);
    heldContainers--;
    if (!containersByNode.isEmpty()) {
      containersOn(container.node()).remove(container);
    }
    container.node().changeAllocated(group.size, -1, group.isMaster());
    version++;
    if (outcome != Outcome.FINISHED && !group.insideExecutors) {
      container.app().usage.addWaste(container);
    }
    listener.containerClosed(container);
  }

  /** Notes that a node is held for a request that does not fit it yet. */
  public void reserve(App app, Node node, Resources size) {
    changeReservation(app, node, size, 1);
  }

  public void unreserve(App app, Node node, Resources size) {

    changeReservation(app, node, size, -1);
  }

  /** Adds to, or with -1 takes from, what an application's queue shows as reserved. */
  public void countAsReserved(App app, Resources size, int sign) {
    app.userTotals().reserved.add(size, sign);
    version++;
  }

  /** Lets a node join or leave in one step, for a cluster that no simulation drives. */
  public void setPresent(Node node, boolean present) {
    change(node, present ? NodeChange.JOINED : NodeChange.REMOVED);
    clock.noteProgress(nowMs());
  }

  /** Takes a step in a node's life. A scheduler takes only the one that ends a drain. */
  public void change(Node node, NodeChange change) {
    NodeState before = node.state();
    topology.changeState(node, change, nowMs());
    if (visitors != null && before.isPresent() && !node.present()) {
      visitors.forget(node);
    }
    version++;
    listener.nodeChanged(node, before, change);
  }

  /** Notes that a node begins to drain. */
  public void drain(Node node, long timeoutMs) {
    node.changeDrainTimeout(timeoutMs);
    change(node, NodeChange.DRAINING);
  }

  /** Sets the size of a draining node. */
  public void resize(Node node, Resources capacity) {
    topology.changeCapacity(node, capacity);
    version++;
  }

  /** Returns which applications have run on each node. The first call must precede all work. */
  public NodeVisitors visitors() {
    if (visitors == null) {
      visitors = new NodeVisitors(topology.nodes());
    }
    return visitors;
  }

  /** Reports the containers and applications that are still live when a run ends early. */
  public void closeLiveApps() {
    for (App app : liveAppsInOrder()) {
      for (Container container : app.containers()) {
        app.usage.add(container.group(), 1, nowMs() - container.allocatedMs());
        listener.containerClosed(container);
      }
      listener.appClosed(app);
    }
  }

  public List<App> liveAppsInOrder() {
    return appsInOrder(totalsByQueue.values().stream().flatMap(users -> users.values().stream()));
  }

  private static List<App> appsInOrder(Stream<UserTotals> owners) {
    return owners
        .flatMap(userTotals -> userTotals.apps.stream())
        .sorted(Comparator.comparingInt(App::number))
        .toList();
  }

  private void enter(App app, String queue) {
    app.queue = queue;
    app.userTotals =
        totalsByQueue
            .computeIfAbsent(queue, unused -> new TreeMap<>())
            .computeIfAbsent(
                app.spec().user(), user -> new UserTotals(queue, user, topology.types().count()));
    app.userTotals.apps.add(app);
  }

  private void leave(App app) {
    UserTotals userTotals = app.userTotals();
    userTotals.catchUp();
    userTotals.apps.remove(app);
    if (userTotals.apps.isEmpty()) {
      Objects.requireNonNull(totalsByQueue.get(app.queue)).remove(userTotals.user());
    }
  }

  private static void addToUserTotals(App app, int sign) {
    app.containers().forEach(container -> app.userTotals().add(container.request(), sign, 0));
    for (ContainerGroup group : app.requested) {
      if (group != null) {
        app.userTotals().add(group.request, 0, sign * group.pending);
      }
    }
  }

  private void close(App app, AppState state, String reason) {
    app.state = state;
    app.finishMs = nowMs();
    app.diagnostics = reason;
    listener.appClosed(app);
  }

  private void changeReservation(App app, Node node, Resources size, int sign) {
    app.reservedNodes += sign;
    reservedContainers += sign;
    countAsReserved(app, size, sign);
    node.changeReserved(size, sign);
  }
}
