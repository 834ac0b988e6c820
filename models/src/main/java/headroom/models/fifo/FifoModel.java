package headroom.models.fifo;

import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.waits.WaitExplainer;
import headroom.models.calculator.DefaultCalculator;
import headroom.models.yarn.AllocationBounds;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.UnlabelledRequests;
import headroom.models.yarn.YarnApp;
import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnScheduler;
import java.util.List;

/** Fills each node that heartbeats with the requests of the earliest applications that fit. */
final class FifoModel implements YarnScheduler {
  private final Cluster cluster;
  private final Heartbeats heartbeats;
  private final long minimumMb;
  private final UnlabelledRequests checks;
  private final WaitingLine line = new WaitingLine();
  private final List<FifoQueue> queues;
  private final FifoHeadroom headroom;

  FifoModel(YarnContext context) {
    cluster = context.cluster();
    heartbeats = context.heartbeats();
    Resources minimum = context.settings().minimumAllocation();
    minimumMb = minimum.memoryMb();
    AllocationBounds.requirePositiveMinimum(context.properties(), context.topology().types());
    checks = new UnlabelledRequests(context, new DefaultCalculator(), minimum);
    headroom = new FifoHeadroom(context.topology(), heartbeats);
    queues = List.of(new FifoQueue(context.cluster()));
  }

  @Override
  public void addNode(Node node) {
    headroom.freeSpaceChanged();
  }

  @Override
  public void removeNode(Node node) {
    ApplicationMaster.loseContainersOn(node, cluster);
    headroom.freeSpaceChanged();
  }

  /** What the node was given in this heartbeat stays, since FIFO ignores the order to kill it. */
  @Override
  public void resizeNode(Node node, boolean changed) {
    headroom.freeSpaceChanged();
  }

  @Override
  public YarnApp admit(ApplicationMaster master) throws Refusal {
    if (master.app().spec().queue().isEmpty()) {
      throw new Refusal("it names no queue");
    }
    return new FifoApp(master, checks, line, heartbeats, headroom);
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return queues.get(0).path();
  }

  @Override
  public void released(Container container) {
    heartbeats.nodeChanged(container.node().number());
    headroom.freeSpaceChanged();
  }

  @Override
  public void heartbeat(Node node) {
    boolean hasRoom = node.free().memoryMb() >= minimumMb;
    while (node.free().memoryMb() >= minimumMb) {
      FifoApp app = line.firstThatFits(node.free().memoryMb());
      if (app == null) {
        break;
      }
      app.fill(node);
    }
    if (hasRoom) {
      headroom.update();
    }
    if (node.free().memoryMb() < minimumMb) {
      heartbeats.skipUntilNodeChanges(node.number());
    } else if (line.smallestMb() == Long.MAX_VALUE) {
      heartbeats.skipAll();
    } else {
      heartbeats.skipUntilAnyChange(node.number());
    }
  }

  @Override
  public List<FifoQueue> leafQueues() {
    return queues;
  }

  @Override
  public boolean considers(int type) {
    return type == Resources.MEMORY;
  }

  @Override
  public WaitExplainer explainer() {
    return new FifoExplainer(cluster);
  }
}
