package headroom.traces.importers.yarn;

import headroom.engine.input.Location;
import headroom.engine.spec.Size;
import headroom.traces.importers.Apps;
import headroom.traces.importers.LaunchTimes;
import headroom.traces.importers.yarn.LoggedContainer.ContainerId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What the log has said of an application so far. */
final class LoggedApp {
  static final long UNKNOWN = Long.MAX_VALUE;

  final String id;
  final Location location;
  final LoggedQueues queues = new LoggedQueues();

  /** In the order in which the log first shows them. */
  final Map<ContainerId, LoggedContainer> containers = new LinkedHashMap<>();

  /** The increases that have been asked for and not granted, oldest first. */
  final Map<LoggedContainer, Size> wantedSizes = new LinkedHashMap<>();

  String user = Apps.DEFAULT;
  int priority;
  long submitMs = UNKNOWN;
  long registerMs = UNKNOWN;
  long finishMs = UNKNOWN;

  /** When its attempt began, if its master runs outside the cluster. */
  long unmanagedSinceMs = UNKNOWN;

  /** The partition that its next container was asked for in. */
  @Nullable String nextPartition;

  /** Whether its scheduler booked the vcores that were asked for, not one for each container. */
  boolean vcoresAreCounted;

  @Nullable AppTotals summary;

  /** Whether the summary is that of an application that had ended before the log began. */
  boolean endedBeforeLog;

  /** Whether a container was recovered without its time, which Hadoop then counts from 1970. */
  boolean usageIsInflated;

  LoggedApp(String id, Location location) {
    this.id = id;
    this.location = location;
  }

  void nameUser(String name) {
    user = user.equals(Apps.DEFAULT) && !name.isEmpty() ? name : user;
  }

  /** Returns the summary if its resource-seconds can be trusted. */
  @Nullable AppTotals soundSummary() {
    return usageIsInflated ? null : summary;
  }

  /** Returns whether the log has its containers from the very first. */
  boolean seenFromStart() {
    if (containers.isEmpty()) {
      return false;
    }
    LoggedContainer first = first();
    // After a failover a task can be number 1, but then its master has registered before it.
    boolean isMaster =
        first.isNamedMaster
            || (first.id.number() == 1 && !first.predatesLog && registerMs >= first.allocatedMs);
    return submitMs != UNKNOWN || (first.id.attempt() == 1 && isMaster);
  }

  /** Returns when an unmanaged master began. The audit log shows one by its early registration. */
  long unmanagedStartMs() {
    LoggedContainer first = first();
    boolean registeredEarly =
        submitMs != UNKNOWN
            && registerMs < first.allocatedMs
            && first.id.number() == 1
            && containers.values().stream().noneMatch(container -> container.isNamedMaster);
    return Math.min(unmanagedSinceMs, registeredEarly ? registerMs : UNKNOWN);
  }

  /** Returns the master of each attempt: the container that the log names, or else the first. */
  List<LoggedContainer> masters() {
    BinaryOperator<LoggedContainer> likelier =
        (one, other) ->
            other.isNamedMaster
                    || (!one.isNamedMaster && ContainerId.ORDER.compare(other.id, one.id) < 0)
                ? other
                : one;
    Map<Integer, LoggedContainer> byAttempt = new HashMap<>();
    containers.values().forEach(each -> byAttempt.merge(each.id.attempt(), each, likelier));
    List<LoggedContainer> masters = new ArrayList<>(byAttempt.values());
    // Tasks that outlive their attempt are recovered without its master.
    masters.removeIf(master -> master.predatesLog && master.id.number() != 1);
    masters.sort(Comparator.comparingInt(master -> master.id.attempt()));
    return masters;
  }

  /**
   * The audit log does not say when a container was acquired, which is soon after its allocation.
   */
  LaunchTimes launchTimes() {
    Map<Long, Long> acquiredMs = new HashMap<>();
    containers.forEach(
        (containerId, each) ->
            acquiredMs.put(
                containerId.number(),
                each.acquiredMs == UNKNOWN ? each.allocatedMs : each.acquiredMs));
    return new LaunchTimes(
        registerMs == UNKNOWN ? OptionalLong.empty() : OptionalLong.of(registerMs), acquiredMs);
  }

  private LoggedContainer first() {
    return containers.values().iterator().next();
  }
}
