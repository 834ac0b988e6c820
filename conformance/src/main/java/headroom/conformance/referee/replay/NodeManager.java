package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.net.NodeBase;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceOption;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeImpl;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeResourceUpdateEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeResourceUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.util.Records;

/** One machine as the ResourceManager knows it. Its state machine is not driven. */
final class NodeManager extends RMNodeImpl {
  private static final int PORT = 8041;

  private final Resource fullSize;

  /** The containers that were allocated here, but for those of applications that have ended. */
  private final List<Slot> slots = new ArrayList<>();

  private boolean draining;
  private int timeoutSeconds;

  NodeManager(String name, Resource size, RMContext context) {
    super(
        NodeId.newInstance(name, PORT),
        context,
        name,
        PORT,
        PORT + 1,
        new NodeBase(name, "/default-rack"),
        size,
        "");
    fullSize = Resource.newInstance(size);
  }

  void add(Slot slot) {
    slots.add(slot);
  }

  void drain(long timeoutMs) {
    draining = true;
    timeoutSeconds = timeoutMs == Setup.NEVER ? -1 : (int) (timeoutMs / 1000);
  }

  /** Returns what Hadoop's {@code RecommissionNodeTransition} sends to the scheduler. */
  SchedulerEvent recommission() {
    draining = false;
    return resize(
        new RMNodeResourceUpdateEvent(getNodeID(), ResourceOption.newInstance(fullSize, 0)));
  }

  /**
   * Returns what Hadoop's {@code UpdateNodeResourceWhenRunningTransition} sends to the scheduler.
   */
  SchedulerEvent resize(RMNodeResourceUpdateEvent event) {
    Internals.run(this, "updateNodeResourceFromEvent", this, event);
    return new NodeResourceUpdateSchedulerEvent(this, event.getResourceOption());
  }

  /** Returns what it reports in a heartbeat. */
  NodeStatus status() {
    NodeStatus status = Records.newRecord(NodeStatus.class);
    status.setContainersStatuses(
        slots.stream()
            .filter(slot -> slot.started() && !slot.ended())
            .map(
                slot ->
                    ContainerStatus.newInstance(
                        slot.container().getContainerId(), ContainerState.RUNNING, "", 0))
            .toList());
    return status;
  }

  @Override
  public NodeState getState() {
    return draining ? NodeState.DECOMMISSIONING : NodeState.RUNNING;
  }

  @Override
  public Integer getDecommissioningTimeout() {
    return timeoutSeconds;
  }

  @Override
  public List<ApplicationId> getRunningApps() {
    slots.removeIf(slot -> slot.app.finishMs != Slot.NOT_YET);
    return slots.stream()
        .filter(Slot::started)
        .map(slot -> ApplicationId.newInstance(0, slot.app.number))
        .distinct()
        .toList();
  }
}
