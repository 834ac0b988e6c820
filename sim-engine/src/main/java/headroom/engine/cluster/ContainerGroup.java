package headroom.engine.cluster;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One application's containers of one request, pending and held. Allocating or releasing one
 * changes only this object: the {@link UserTotals} and the {@link Usage} catch up when they are
 * read, which saves fetching them from memory for every container.
 */
public final class ContainerGroup {
  final App app;
  final Request request;
  final Resources size;
  final Partition partition;
  private final int kind;

  /** The application's previous group for the same kind, if the size has since changed. */
  final @Nullable ContainerGroup earlier;

  /** Whether these are only the rows of tasks, whose executors hold the resources. */
  boolean insideExecutors;

  int pending;
  int unstarted;
  private int held;
  private @Nullable Container newest;

  /** The user's next group with changes that the totals lack. */
  @Nullable ContainerGroup nextChanged;

  private boolean changed;
  private int countedPending;
  private int countedHeld;
  private int uncountedEnds;
  private long uncountedHeldMs;
  private @Nullable Object attachment;

  ContainerGroup(App app, Request request, @Nullable ContainerGroup earlier) {
    this.app = app;
    this.request = request;

    this.earlier = earlier;

    size = request.size();
    partition = request.partition();
    kind = request.kind();
  }

  public Resources size() {
    return size;
  }

  /** Returns the {@link Request#kind} of its containers. */
  public int kind() {
    return kind;
  }

  public boolean isMaster() {
    return kind == Request.MASTER;
  }

  /** Keeps the scheduler's record of whom its containers are charged to. */
  public void attach(Object record) {
    attachment = record;
  }

  public <T> T attachment(Class<T> type) {
    return type.cast(Objects.requireNonNull(attachment));
  }

  void changePending(int change) {
    pending += change;
    markChanged();
  }

  void add(Container container) {
    container.older = newest;
    if (newest != null) {
      newest.newer = container;
    }
    newest = container;
    held++;
    unstarted++;
    markChanged();
  }

  /** Takes out a container that has ended. */
  void remove(Container container) {
    if (container.older != null) {
      container.older.newer = container.newer;
    }
    if (container.newer != null) {
      container.newer.older = container.older;
    } else {
      newest = container.older;
    }
    container.older = null;
    container.newer = null;
    held--;
    unstarted -= container.started() ? 0 : 1;
    uncountedEnds++;
    uncountedHeldMs += container.finishedMs - container.allocatedMs();
    markChanged();
  }

  void copyContainersTo(List<Container> list) {
    for (Container container = newest; container != null; container = container.older) {
      list.add(container);
    }
  }

  /** Passes on what has changed since the last call. */
  void addChangesTo(UserTotals totals) {
    totals.add(request, held - countedHeld, pending - countedPending);
    app.usage.add(this, uncountedEnds, uncountedHeldMs);
    countedHeld = held;
    countedPending = pending;
    uncountedEnds = 0;
    uncountedHeldMs = 0;
    changed = false;
  }

  private void markChanged() {
    if (!changed) {
      changed = true;
      app.userTotals().noteChanged(this);
    }
  }
}
