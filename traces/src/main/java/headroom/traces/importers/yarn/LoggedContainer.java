package headroom.traces.importers.yarn;

import headroom.engine.spec.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A container as the log shows it. */
final class LoggedContainer {
  /** Each ResourceManager that recovers an attempt has a new epoch, and numbers from 1 again. */
  record ContainerId(long clusterStartMs, int attempt, long epoch, long number) {
    static final Comparator<ContainerId> ORDER =
        Comparator.comparingLong(ContainerId::epoch).thenComparingLong(ContainerId::number);
  }

  /** Containers of one shape can belong to one request. */
  record Shape(Size size, @Nullable String label) {}

  /** Stands in for an unknown size, so that usage is at least a count of containers. */
  private static final Size ONE_VCORE = Size.of(0, 1);

  final ContainerId id;
  long allocatedMs;
  long acquiredMs = LoggedApp.UNKNOWN;
  long releasedMs = LoggedApp.UNKNOWN;

  /** When it was allocated, or last recovered. */
  long confirmedMs;

  /** Unknown in the Fair Scheduler's main log, and in the audit lines of Hadoop 2.7 and older. */
  @Nullable Size size;

  /** Its size before it was last resized. */
  @Nullable Size earlierSize;

  /** Empty for the default partition, and null if the log does not say. */
  @Nullable String requestedPartition;

  /** Not the requested one if it borrowed a non-exclusive partition. */
  String nodePartition = "";

  boolean isNamedMaster;

  /** Whether the log first shows it when a restarted ResourceManager recovers it. */
  boolean predatesLog;

  /** Whether it predates the log, which does not say by how long. */
  boolean startIsUnknown;

  /** Whether it was taken away: by preemption, a restart, or the end of its node or master. */
  boolean killed;

  /** Whether it was still running at the end of the log. */
  boolean outlastsLog;

  /** A restarted ResourceManager does not know what its running attempts had already released. */
  boolean isInSummary = true;

  /** Those of its partition, its queue and its user. */
  List<UsageHistory> usages = List.of();

  /** What it counts for in those, or last did. */
  Size bookedSize = ONE_VCORE;

  private boolean isBooked;

  LoggedContainer(ContainerId id, long allocatedMs) {
    this.id = id;
    this.allocatedMs = allocatedMs;
    confirmedMs = allocatedMs;
  }

  String partition() {
    return Objects.requireNonNullElse(requestedPartition, nodePartition);
  }

  Shape shape() {
    return new Shape(Objects.requireNonNull(size), AppTotals.label(partition()));
  }

  long lengthMs() {
    return releasedMs - allocatedMs;
  }

  boolean isReleased() {
    return releasedMs != LoggedApp.UNKNOWN;
  }

  /** Makes the usages count it at its present size, unless it is released. */
  void book(long nowMs) {
    unbook(nowMs);
    if (!isReleased()) {
      bookedSize = Objects.requireNonNullElse(size, ONE_VCORE);
      usages.forEach(usage -> usage.change(nowMs, bookedSize, 1));
      isBooked = true;
    }
  }

  void unbook(long nowMs) {
    if (isBooked) {
      usages.forEach(usage -> usage.change(nowMs, bookedSize, -1));
      isBooked = false;
    }
  }
}
