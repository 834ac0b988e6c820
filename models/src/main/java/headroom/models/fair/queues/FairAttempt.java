package headroom.models.fair.queues;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Node;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.admission.RunningAppLimit;
import headroom.models.yarn.ApplicationMaster;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One attempt of an application: what it asks for, holds and has reserved. */
public final class FairAttempt extends Schedulable {
  private static final double LOG_OF_2 = Math.log(2);

  public final FairLeaf leaf;
  public final ApplicationMaster master;
  public final RunningAppLimit<FairAttempt> userLimit;
  public final Starvation starvation;
  public final PreemptionState preemption;

  public Resources fairShare;

  private final FairContext context;
  private final App app;

  /** The requests with pending containers, by kind. */
  private final List<Request> pending = new ArrayList<>();

  private final List<FairNode> reserved = new ArrayList<>();
  private final List<Resources> replaced = new ArrayList<>();
  private @Nullable SortedSiblings<FairAttempt> sorted;
  private @Nullable Resources masterSize;
  private @Nullable Container firstFetched;
  private boolean runnable;
  private boolean ended;
  private boolean demandStale;
  private float weight;
  private int lastContainerId;

  FairAttempt(
      ApplicationMaster master,
      String name,
      FairLeaf leaf,
      RunningAppLimit<FairAttempt> userLimit) {
    super(name, leaf.context.cluster.nowMs(), leaf.context.types);
    this.master = master;
    this.leaf = leaf;
    this.userLimit = userLimit;
    context = leaf.context;
    app = master.app();
    fairShare = context.zero;
    weight = context.properties.sizeBasedWeight() ? 0 : 1;
    starvation = new Starvation(context.zero, startMs());
    preemption = new PreemptionState(context.types);
  }

  /** Returns the current attempt of a live application. */
  public static FairAttempt of(App app) {
    return ((FairApp) ApplicationMaster.of(app).schedulerApp()).attempt();
  }

  @Override
  float weight() {
    return weight;
  }

  @Override
  Resources minimum() {
    return context.zero;
  }

  boolean hasMaster() {
    return masterSize != null;
  }

  public boolean isRunnable() {
    return runnable;
  }

  /** Returns the limit on running applications that would hold it back: its user's or a queue's. */
  public @Nullable RunningAppLimit<FairAttempt> reachedAppLimit() {
    return userLimit.isReached() ? userLimit : leaf.runningApps.firstReached();
  }

  public boolean hasEnded() {
    return ended;
  }

  /** Returns whether it is below its fair share, or starved of its queue's minimum share. */
  public boolean isStarved() {
    return leaf.isBelow(used, fairShare) || !starvation.ofMinShare.isZero();
  }

  boolean mayReserve(Resources size) {
    return isStarved()
        && reserved.size() < context.mostReservations()
        && leaf.isWorthReserving(size);
  }

  /** Returns the request for which it would take or reserve a node. It tries only one. */
  public @Nullable Request choose(FairNode fairNode) {
    for (int i = 0; i < pending.size(); i++) {
      Request request = pending.get(i);
      if (mayRun(request, fairNode.node)) {
        boolean fits = request.size().fitsIn(fairNode.node.free());
        return fits || (mayReserve(request.size()) && !fairNode.preemptedFor.containsKey(this))
            ? request
            : null;
      }
    }
    return null;
  }

  /** Returns its pending request for a kind, if only the node's use keeps it from that node. */
  public @Nullable Request stillPending(int kind, Node node) {
    Request request = pendingRequest(kind);
    return request != null && mayRun(request, node) ? request : null;
  }

  public @Nullable Request pendingRequest(int kind) {
    int place = placeOf(kind);
    return place < pending.size() && pending.get(place).kind() == kind ? pending.get(place) : null;
  }

  void makeRunnable() {
    runnable = true;
    leaf.addRunnable(this);
    updateAndOffer();
  }

  /** Notes the new count of a request, which the cluster has already recorded. */
  public void ask(Request request, int count) {
    int place = placeOf(request.kind());
    if (pendingRequest(request.kind()) != null) {
      pending.remove(place);
    }
    if (count > 0) {
      pending.add(place, request);
    }
    noteForPreemption(request.kind(), count);
    markDemandStale();
    revisitReservedNodes();
    updateAndOffer();
  }

  /** Takes a container on a node, in place of its reservation if it is filling one. */
  public void allocate(Request request, FairNode fairNode, FairNode.@Nullable Reservation filled) {
    Resources size = request.size();
    master
        .allocate(app.requestedGroup(request.kind()), fairNode.node)
        .setSchedulerId(filled == null ? ++lastContainerId : filled.containerId());
    fairNode.granted(this, size);
    if (context.properties.preemption()) {
      preemption.granted(request.kind());
    }
    context.free.granted(size);
    if (app.pending(request.kind()) == 0) {
      pending.remove(placeOf(request.kind()));
      noteForPreemption(request.kind(), 0);
      revisitReservedNodes();
    }
    // Hadoop counts the first container as the master, whatever it was asked for.
    if (masterSize == null) {
      masterSize = size;
      leaf.amLimit.add(size, 1);
    }
    used.add(size);
    leaf.addUsed(size, 1);
    SortedSiblings<FairAttempt> before = sorted;
    updatePlace();
    // A container that was preempted for or reserved can take its use past a stale demand.
    if (sorted != null && sorted != before) {
      offer();
    }
    if (filled != null) {
      unreserve(fairNode);
    }
    context.filter.changed();
  }

  /** The master, or the ResourceManager that launches it, has fetched all new containers. */
  void fetched() {
    if (!context.properties.preemption()) {
      return;
    }
    preemption.fetched(context.cluster.allocations().rows());
    if (firstFetched == null && !used.isZero()) {
      firstFetched = app.containers().get(0);
    }
  }

  /** Returns whether preemption regards a container as the master: the first that was fetched. */
  public boolean countsAsMaster(Container container) {
    return container == firstFetched;
  }

  public void reserve(Request request, FairNode fairNode) {
    fairNode.reservation = new FairNode.Reservation(this, request, ++lastContainerId);
    reserved.add(fairNode);
    context.cluster.reserve(app, fairNode.node, request.size());
    context.filter.changed();
  }

  /** Hadoop goes on counting the reservation that this replaces, until the attempt ends. */
  public void reserveAgain(Request request, FairNode fairNode) {
    Resources size = Objects.requireNonNull(fairNode.reservation).request().size();
    replaced.add(size);
    context.cluster.countAsReserved(app, size, 1);
    unreserve(fairNode);
    reserve(request, fairNode);
  }

  public void unreserve(FairNode fairNode) {
    context.cluster.unreserve(
        app, fairNode.node, Objects.requireNonNull(fairNode.reservation).request().size());
    fairNode.reservation = null;
    reserved.remove(fairNode);
    context.filter.nodeChanged(fairNode);
    offer();
  }

  public void released(Container container) {
    if (context.properties.preemption()) {
      preemption.released(container);
    }
    used.subtract(container.size());
    leaf.addUsed(container.size(), -1);
    markDemandStale();
    context.filter.nodeChanged(context.fairNode(container.node()));
    context.free.grew();
    updateAndOffer();
  }

  /** Gives up its containers, reservations and requests. */
  void end() {
    master.killContainers();
    pending.clear();
    updatePlace();
    List.copyOf(reserved).forEach(this::unreserve);
    replaced.forEach(size -> context.cluster.countAsReserved(app, size, -1));
    ended = true;
    markDemandStale();
    if (runnable) {
      leaf.removeRunnable(this);
    }
    if (masterSize != null) {
      leaf.amLimit.add(masterSize, -1);
    }
    leaf.retryAll();
  }

  /** Makes what it uses and asks for its demand. {@code change} is scratch space. */
  public void updateDemand(MutableResources change) {
    demandStale = false;
    change.set(used);
    for (int i = 0; i < pending.size(); i++) {
      change.add(pending.get(i).size(), app.pending(pending.get(i).kind()));
    }
    change.subtract(demand);
    demand.add(change);
    leaf.addDemand(change);
    if (context.properties.sizeBasedWeight()) {
      weight = (float) (Math.log1p((double) demand.memoryMb()) / LOG_OF_2);
      leaf.markSharesStale();
    }
    updateAndOffer();
  }

  /** Tells its queues that it may be able to use a node that it could not use before. */
  public void offer() {
    if (sorted != null) {
      includeRequests();
    }
    leaf.propagateSmallest();
    context.filter.changed();
  }

  void includeRequests() {
    for (int i = 0; i < pending.size(); i++) {
      leaf.smallest.include(pending.get(i).size(), mayReserve(pending.get(i).size()));
    }
  }

  private boolean mayRun(Request request, Node node) {
    Resources size = request.size();
    return size.fitsIn(node.capacity())
        && leaf.firstTooFull(size) == null
        && (hasMaster() || leaf.amLimit.shortType(pending.get(0).size()) == AmLimit.FITS);
  }

  private void updateAndOffer() {
    updatePlace();
    offer();
  }

  /** Hadoop offers it nodes while its demand, however stale, differs from what it uses. */
  private void updatePlace() {
    boolean competes = runnable && !pending.isEmpty() && !demand.equals(used);
    SortedSiblings<FairAttempt> next =
        competes
            ? leaf.sortedGroupFor(hasMaster() || pending.size() > 1 ? null : pending.get(0).size())
            : null;
    if (sorted != null && sorted == next) {
      sorted.reorder(this);
      return;
    }
    if (sorted != null) {
      sorted.remove(this);
    }
    sorted = next;
    if (sorted != null) {
      sorted.insert(this);
    }
  }

  private void noteForPreemption(int kind, int count) {
    if (context.properties.preemption()) {
      preemption.asked(kind, count);
    }
  }

  private void markDemandStale() {
    if (!demandStale) {
      demandStale = true;
      context.staleDemands.add(this);
    }
  }

  private void revisitReservedNodes() {
    for (int i = 0; i < reserved.size(); i++) {
      context.filter.nodeChanged(reserved.get(i));
    }
  }

  private int placeOf(int kind) {
    int place = 0;
    while (place < pending.size() && pending.get(place).kind() < kind) {
      place++;
    }
    return place;
  }
}
