package headroom.conformance.referee.replay;

import java.util.Objects;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.jspecify.annotations.Nullable;

/** One container's life: a row of containers.csv. */
final class Slot {
  static final int MASTER = -1;
  static final long NOT_YET = -1;

  final int number;
  final Application app;

  /** Its request's priority less 1: the position of a stage, or {@link #MASTER}. */
  final int kind;

  final Nodes.Node node;
  final long allocatedMs = SimClock.nowMs();
  final long memoryMb;
  final int vcores;
  String name = "AM";
  int task;
  long startedMs = NOT_YET;

  /** When its task ends, or when its master next heartbeats. */
  long dueMs;

  long finishedMs = NOT_YET;
  String outcome = "running";

  /** Set just before its own master ends it, since the exit status does not tell why. */
  @Nullable String intendedOutcome;

  private @Nullable RMContainer container;

  Slot(int number, Application app, Nodes.Node node, RMContainer container) {
    this.number = number;
    this.app = app;
    this.node = node;
    this.container = container;
    kind = container.getAllocatedPriority().getPriority() - 1;
    memoryMb = container.getAllocatedResource().getMemorySize();
    vcores = container.getAllocatedResource().getVirtualCores();
  }

  RMContainer container() {
    return Objects.requireNonNull(container);
  }

  boolean started() {
    return startedMs != NOT_YET;
  }

  boolean ended() {
    return container == null;
  }

  void end(int exitStatus) {
    container = null;
    finishedMs = SimClock.nowMs();
    outcome =
        switch (exitStatus) {
          case ContainerExitStatus.SUCCESS -> started() ? "finished" : "unused";
          case ContainerExitStatus.PREEMPTED -> "preempted";
          default -> node.present() ? "killed" : "lost";
        };
    outcome = Objects.requireNonNullElse(intendedOutcome, outcome);
  }
}
