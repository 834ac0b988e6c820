package headroom.models.yarn;

import headroom.engine.QueueView;
import headroom.engine.RunInput;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.ClusterListener;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Request;
import headroom.engine.events.Heartbeats;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Topology;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.work.TaskRunner;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.ContainerKind;
import java.util.ArrayList;
import java.util.List;

/** Runs one application after another on a clock of its own, and grants every request at once. */
final class UnlimitedCluster implements YarnScheduler, ClusterListener {
  private static final String QUEUE = "root";

  private final Clock clock = new Clock();
  private final TaskRunner tasks = new TaskRunner(clock);
  private final Cluster cluster;
  private final Node node;
  private final ResourceManager manager;

  /** The requests that have been made in this millisecond. */
  private final List<Runnable> grants = new ArrayList<>();

  UnlimitedCluster(YarnContext real) {
    RunInput given = real.input();
    Scenario scenario =
        given
            .scenario()
            .withNodes(
                List.of(
                    new NodeGroup(
                        "node",
                        1,
                        Size.of(0, 0),
                        "",
                        0,
                        Scenario.NEVER,
                        given.scenario().scheduler().location())));
    cluster = new Cluster(new Topology(scenario, real.topology().types(), false), clock, this);
    node = cluster.topology().nodes().get(0);
    cluster.setPresent(node, true);
    var input = new RunInput(scenario, given.workload(), given.plugins(), new Warnings(), false);
    // The node never joins these heartbeats, so it sends none.
    var heartbeats = new Heartbeats(1, real.settings().nodeHeartbeatMs(), false);
    manager =
        new ResourceManager(
            new YarnContext(
                input, real.settings(), cluster, heartbeats, new MasterHeartbeats(clock)),
            this,
            tasks);
  }

  long runtimeMs(AppSpec spec) {
    long submitMs = clock.nowMs() + 1;
    var app = new App(1, spec.resubmitted(spec.id(), submitMs, QUEUE));
    long nextMs = submitMs;
    while (nextMs != Scenario.NEVER && app.finishMs() == Container.NOT_YET) {
      clock.advanceTo(nextMs);
      manager.beginMillisecond();
      tasks.finishDue();
      if (nextMs == submitMs) {
        manager.submit(app);
      }
      manager.actForApplications();
      manager.act();
      nextMs = Math.min(tasks.nextEndMs(), manager.nextActionMs());
    }

    return clock.nowMs() - submitMs;
  }

  @Override
  public YarnApp admit(ApplicationMaster master) {
    return new GrantedApp(master);
  }

  @Override
  public void periodic(boolean nodesChanged) {
    grants.forEach(Runnable::run);
    grants.clear();
  }

  @Override
  public String intendedQueue(AppSpec app) {
    return QUEUE;
  }

  @Override
  public void addNode(Node added) {}

  @Override
  public void removeNode(Node removed) {}

  @Override
  public void released(Container container) {}

  @Override
  public void heartbeat(Node from) {}

  @Override
  public List<? extends QueueView> leafQueues() {
    return List.of();
  }

  @Override
  public boolean considers(int type) {
    return false;
  }

  @Override
  public WaitExplainer explainer() {
    throw new UnsupportedOperationException("nothing waits here");
  }

  @Override
  public void waitChanged(App app) {}

  @Override
  public void containerClosed(Container container) {}

  @Override
  public void appClosed(App app) {}

  private final class GrantedApp implements YarnApp {
    private final ApplicationMaster master;

    GrantedApp(ApplicationMaster master) {
      this.master = master;
    }

    @Override
    public String queue() {
      return QUEUE;
    }

    @Override
    public Request startAttempt() {
      return validate(
          new ContainerKind(Request.MASTER, "AM", master.app().spec().master().size(), null));
    }

    @Override
    public Request validate(ContainerKind kind) {
      return new Request(
          kind.number(), kind.name(), node.capacity(), kind.size(), node.partition());
    }

    @Override
    public void ask(Request request, int count) {
      App app = master.app();
      grants.add(
          () -> {
            while (app.pending(request.kind()) > 0) {
              master.allocate(app.requestedGroup(request.kind()), node);
            }
          });
    }

    @Override
    public AppHeadroom headroom() {
      return new AppHeadroom(Long.MAX_VALUE / 4, 0, false);
    }

    @Override
    public void endAttempt() {
      master.killContainers();
    }

    @Override
    public void end() {}
  }
}
