package headroom.models.capacity.queues;

import static headroom.models.capacity.queues.CapacityContext.DEFAULT_PARTITION;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.models.capacity.ordering.AppView;
import headroom.models.order.Ranked;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.RequestKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** One attempt of an application: what it asks for and holds, and how far it has been admitted. */
public final class CapacityAttempt extends Ranked implements AppView {
  /** The stages of admission. Applications wait for the same reason only within one. */
  public enum Status {
    ACTIVE,
    AWAITS_ACTIVATION,
    AWAITS_PARALLEL_SLOT
  }

  private static final Comparator<PendingAsk> BY_KIND =
      Comparator.comparingInt(ask -> ask.request.kind());

  public final ApplicationMaster master;
  public final App app;

  /** A copy of the application's, because sorting reads it often. */
  public final int appNumber;

  public final CapacityLeaf leaf;
  public final LeafUser user;

  /** Which attempt of its application it is, from 1. */
  public final int number;

  public final Resources masterSize;
  public final Partition masterPartition;

  /** By partition. */
  final boolean[] everAsked;

  /** The asks whose count is above 0, by stage. Every search reads this, so it is an array. */
  public PendingAsk[] pendingAsks = {};

  /** Whether it counts against {@code max-parallel-apps}. */
  boolean runnable;

  boolean active;
  public boolean hasMaster;

  boolean awaitsSnapshot;

  private final CapacityContext context;
  private final int priority;
  private final Request masterRequest;

  private final long startMs;

  /** By partition. */
  private final MutableResources[] used;

  private final MutableResources[] reserved;

  /** The first of each again, which saves a read in the usual cluster without labels. */
  private final MutableResources usedUnlabelled;

  private final MutableResources reservedUnlabelled;

  /** By kind + 1, so that the master's comes first. */
  private final @Nullable PendingAsk[] asks;

  /** The ids of its containers in non-exclusive partitions that were reserved first. */
  private @Nullable BitSet reservedIds;

  private int lastContainerId;
  private long snapshotUsedMb;
  private long snapshotDemandMb;

  CapacityAttempt(
      ApplicationMaster master, LeafUser user, int priority, int number, Request masterRequest) {
    context = user.leaf.context;
    this.masterRequest = masterRequest;
    this.master = master;
    this.user = user;
    this.priority = priority;
    this.number = number;

    masterSize = masterRequest.size();
    masterPartition = masterRequest.partition();
    app = master.app();
    appNumber = app.number();
    leaf = user.leaf;
    startMs = context.cluster.nowMs();
    used = context.totalForEachPartition();
    reserved = context.totalForEachPartition();

    usedUnlabelled = used[DEFAULT_PARTITION];
    reservedUnlabelled = reserved[DEFAULT_PARTITION];
    everAsked = new boolean[context.partitions];
    asks = new PendingAsk[master.kinds() + 1];
  }

  /** Returns the current attempt of a live application. */
  public static CapacityAttempt of(App app) {
    return CapacityApp.of(app).attempt();
  }

  public static CapacityAttempt of(Container container) {
    return container.group().attachment(CapacityAttempt.class);
  }

  @Override
  public int priority() {
    return priority;
  }

  @Override
  public long startMs() {
    return startMs;
  }

  @Override
  public long usedMb() {
    return snapshotUsedMb;
  }

  @Override
  public long demandMb() {
    return snapshotDemandMb;
  }

  /** Returns what is asked for in a partition and not allocated, reserved or not. */
  public Resources pending(Partition partition) {
    MutableResources pending = context.newTotal();
    for (PendingAsk ask : pendingAsks) {
      pending.add(ask.size, ask.partition == partition ? ask.count : 0);
    }
    return pending;
  }

  public MutableResources usedIn(int partition) {
    return partition == DEFAULT_PARTITION ? usedUnlabelled : used[partition];
  }

  public MutableResources reservedIn(int partition) {
    return partition == DEFAULT_PARTITION ? reservedUnlabelled : reserved[partition];
  }

  /** Returns the same attempt for a user of another leaf, with no containers or asks yet. */
  CapacityAttempt continuedAs(LeafUser newUser) {
    CapacityAttempt next = new CapacityAttempt(master, newUser, priority, number, masterRequest);
    next.hasMaster = hasMaster;
    next.lastContainerId = lastContainerId;
    return next;
  }

  /** Returns whether a container in a non-exclusive partition came from a reservation. */
  public boolean wasReserved(Container container) {
    return reservedIds != null && reservedIds.get(container.schedulerId());
  }

  void noteFulfilled(NodeReservation reservation) {
    if (!reservation.node().partition().exclusive()) {
      reservedIds = reservedIds == null ? new BitSet() : reservedIds;
      reservedIds.set(reservation.containerId());
    }
  }

  void takeSnapshot() {
    snapshotUsedMb = 0;
    for (MutableResources amount : used) {
      snapshotUsedMb += amount.memoryMb();
    }
    snapshotDemandMb = snapshotUsedMb;
    for (PendingAsk ask : pendingAsks) {
      snapshotDemandMb += ask.size.memoryMb() * ask.count;
    }
  }

  void setStatus(Status status) {
    context.cluster.setWaitTag(app, status.ordinal());
  }

  int nextContainerId() {
    return ++lastContainerId;
  }

  boolean hasDemand() {
    return pendingAsks.length > 0;
  }

  public boolean asksFor(Partition partition) {
    for (PendingAsk ask : pendingAsks) {
      if (ask.partition == partition) {
        return true;
      }
    }
    return false;
  }

  /** Sets the number of containers that are pending for a stage. */
  void ask(Request request, int count) {
    PendingAsk ask = asks[request.kind() + 1];
    if (ask == null) {
      ask = new PendingAsk(this, request, context.yarn.heartbeats());
      asks[request.kind() + 1] = ask;
    } else {
      if (!request.size().equals(ask.size)) {
        revisitReservations(ask);
      }
      ask.setRequest(request);
    }
    if (!everAsked[request.partition().number()]) {
      leaf.userLimits.catchUp();
      everAsked[request.partition().number()] = true;
    }
    setCount(ask, count);
  }

  /** Counts a container of an ask as held, and no longer as pending. */
  void granted(PendingAsk ask, Partition partition) {
    usedIn(partition.number()).add(ask.size);
    hasMaster = true;
    setCount(ask, ask.count - 1);
  }

  private void setCount(PendingAsk ask, int count) {
    boolean wasOpen = ask.count > 0;
    ask.count = count;
    if (count > 0 && !wasOpen) {
      open(ask);
      leaf.users.startDemand(this);
    } else if (count == 0 && wasOpen) {
      close(ask);
      if (!hasDemand()) {
        leaf.users.endDemand(user, app);
      }
    }
    context.filter.changed();
  }

  /** Drops all asks. As in Hadoop, this application still makes its user count as active. */
  void withdrawAsks() {
    List.of(pendingAsks).forEach(this::close);
  }

  /** Returns its reservations in the order of Hadoop's tables. */
  public List<NodeReservation> reservations() {
    List<NodeReservation> all = new ArrayList<>();
    if (app.reservedNodes() > 0) {
      Map<Integer, PendingAsk> byKeyHash = new HashMap<>();
      for (PendingAsk ask : asks) {
        if (ask != null && !ask.reservations().isEmpty()) {
          byKeyHash.put(RequestKeys.hash(ask.request.kind()), ask);
        }
      }
      byKeyHash.values().forEach(ask -> all.addAll(ask.reservations()));
    }
    return all;
  }

  private void open(PendingAsk ask) {
    boolean hadDemand = hasDemand();
    pendingAsks = ArrayUtils.add(pendingAsks, ask);
    Arrays.sort(pendingAsks, BY_KIND);
    leaf.countAsks(ask.partition, 1);
    if (active && !hadDemand) {
      leaf.activeApps.startDemand(this);
    }
  }

  private void close(PendingAsk ask) {
    pendingAsks = ArrayUtils.removeElement(pendingAsks, ask);
    leaf.countAsks(ask.partition, -1);
    if (active && !hasDemand()) {
      leaf.activeApps.endDemand(this);
    }
    revisitReservations(ask);
  }

  private void revisitReservations(PendingAsk ask) {
    for (NodeReservation reservation : ask.reservations()) {
      context.yarn.heartbeats().deliverNext(reservation.node().number());
    }
  }
}
