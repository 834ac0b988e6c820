package headroom.engine.cluster;

import headroom.engine.spec.AppSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One application during a run. */
public final class App {
  private static final int USUAL_KINDS = 3;

  private final int number;
  private final AppSpec spec;

  /** By kind + 1, so that the master comes first: the group last asked for. It grows with use. */
  @Nullable ContainerGroup[] requested = new ContainerGroup[USUAL_KINDS + 1];

  /** Indexed likewise: the group made last, from which the earlier ones are linked. */
  private @Nullable ContainerGroup[] newestGroups = new ContainerGroup[USUAL_KINDS + 1];

  final Usage usage = new Usage();

  @Nullable UserTotals userTotals;
  String queue;
  String intendedQueue = "";
  AppState state = AppState.UNSUBMITTED;
  long startMs = Container.NOT_YET;

  long finishMs = Container.NOT_YET;
  String diagnostics = "";
  int waitTag;
  int reservedNodes;
  private @Nullable Object attachment;

  public App(int number, AppSpec spec) {
    this.number = number;
    this.spec = spec;
    queue = spec.queue();
  }

  /** Returns its place in the order of submission, from 1. */
  public int number() {
    return number;
  }

  public AppSpec spec() {
    return spec;
  }

  /** Returns the queue in which it was placed or, until then, the one that it named. */
  public String queue() {
    return queue;
  }

  /** Returns the path of its queue or, if it was rejected, of the one that it was meant for. */
  public String intendedQueue() {
    return state == AppState.REJECTED ? intendedQueue : queue;
  }

  public AppState state() {
    return state;
  }

  /** Returns when it first ran, or {@link Container#NOT_YET}. */
  public long startMs() {
    return startMs;
  }

  public long finishMs() {
    return finishMs;
  }

  /** Returns why it was rejected or failed. */
  public String diagnostics() {
    return diagnostics;
  }

  public Usage usage() {
    if (userTotals != null) {
      userTotals.catchUp();
    }
    return usage;
  }

  /** Notes what one task lost for want of cores, in the application's time and in its own. */
  public void addContention(double appMs, double taskMs) {
    usage.contentionMs += appMs;
    usage.contentionTaskMs += taskMs;
  }

  /** Returns a number above that of every kind of container that it has asked for. */
  public int kindLimit() {
    return requested.length - 1;
  }

  /** Returns how many containers of a kind are asked for and not allocated. */
  public int pending(int kind) {
    ContainerGroup group = kind < kindLimit() ? requested[kind + 1] : null;
    return group == null ? 0 : group.pending;
  }

  /** Returns how many containers of a kind are allocated and not started. */
  public int unstarted(int kind) {
    int count = 0;
    ContainerGroup newest = kind < kindLimit() ? newestGroups[kind + 1] : null;
    for (ContainerGroup group = newest; group != null; group = group.earlier) {
      count += group.unstarted;
    }
    return count;
  }

  /** Returns the group of a kind that was last asked for. */
  public ContainerGroup requestedGroup(int kind) {
    return Objects.requireNonNull(requested[kind + 1]);
  }

  /** Returns the pending request of the first kind, the master's before all. */
  public @Nullable Request firstPending() {
    for (ContainerGroup group : requested) {
      if (group != null && group.pending > 0) {
        return group.request;
      }
    }
    return null;
  }

  public int reservedNodes() {
    return reservedNodes;
  }

  /** Returns what {@link Cluster#setWaitTag} has set. */
  public int waitTag() {
    return waitTag;
  }

  /** Returns a copy of the containers that it holds, in order of allocation. */
  public List<Container> containers() {
    List<Container> containers = new ArrayList<>();
    for (ContainerGroup newest : newestGroups) {
      for (ContainerGroup group = newest; group != null; group = group.earlier) {
        group.copyContainersTo(containers);
      }
    }
    containers.sort(Comparator.comparingLong(Container::number));
    return containers;
  }

  /** Returns the totals of its user in its queue, for an application that has been admitted. */
  public UserTotals userTotals() {
    return Objects.requireNonNull(userTotals);
  }

  /** Keeps the scheduler's own record of it, so that no event needs a look-up. */
  public void attach(Object record) {
    attachment = record;
  }

  public <T> T attachment(Class<T> type) {
    return type.cast(Objects.requireNonNull(attachment));
  }

  /** Returns the group of a request, which is made if there is none. */
  ContainerGroup group(Request request) {
    int slot = request.kind() + 1;
    if (slot >= requested.length) {
      requested = Arrays.copyOf(requested, 2 * slot);
      newestGroups = Arrays.copyOf(newestGroups, 2 * slot);
    }
    for (ContainerGroup group = newestGroups[slot]; group != null; group = group.earlier) {
      if (group.request.equals(request)) {
        return group;
      }
    }
    ContainerGroup group = new ContainerGroup(this, request, newestGroups[slot]);
    newestGroups[slot] = group;
    return group;
  }
}
