package headroom.models.fifo;

import headroom.engine.cluster.App;
import headroom.engine.cluster.ContainerGroup;
import headroom.engine.cluster.Request;
import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Node;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.ContainerKind;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.UnlabelledRequests;
import headroom.models.yarn.YarnApp;
import org.jspecify.annotations.Nullable;

/** One application's requests, and its place in the waiting line. */
final class FifoApp implements YarnApp {
  private static final long NOT_WAITING = -1;

  private final ApplicationMaster master;
  private final UnlabelledRequests checks;
  private final WaitingLine line;
  private final Heartbeats heartbeats;

  private final FifoHeadroom headroom;
  private Request masterRequest;
  private long waitsForMb = NOT_WAITING;

  FifoApp(
      ApplicationMaster master,
      UnlabelledRequests checks,
      WaitingLine line,
      Heartbeats heartbeats,
      FifoHeadroom headroom)
      throws Refusal {
    this.master = master;
    this.checks = checks;
    this.line = line;
    this.heartbeats = heartbeats;
    this.headroom = headroom;
    masterRequest = checks.master(app().spec(), checks.maximum());
    headroom.countReaders(master.usesHeadroom() ? 1 : 0);
  }

  App app() {
    return master.app();
  }

  /** Takes all that fits on a node, kind by kind, up to the first kind that gets nothing. */
  void fill(Node node) {
    for (int kind = Request.MASTER; kind < app().kindLimit(); kind++) {
      if (app().pending(kind) > 0) {
        ContainerGroup group = app().requestedGroup(kind);
        if (!fits(group, node)) {
          break;
        }
        do {
          master.allocate(group, node);
        } while (app().pending(kind) > 0 && fits(group, node));
      }
    }
    waitFor(app().firstPending());
  }

  @Override
  public String queue() {
    return FifoQueue.NAME;
  }

  @Override
  public Request startAttempt() {
    masterRequest = checks.roundAgain(masterRequest, checks.maximum());
    return masterRequest;
  }

  @Override
  public Request validate(ContainerKind kind) throws Refusal {
    return checks.container(app().spec(), kind, checks.maximum());
  }

  @Override
  public void ask(Request request, int count) {

    waitFor(app().firstPending());
  }

  @Override
  public AppHeadroom headroom() {
    return headroom.value();
  }

  @Override
  public void endAttempt() {
    master.killContainers();
    waitFor(null);
  }

  @Override
  public void end() {
    headroom.countReaders(master.usesHeadroom() ? -1 : 0);
  }

  private static boolean fits(ContainerGroup group, Node node) {
    return group.size().memoryMb() <= node.free().memoryMb();
  }

  private void waitFor(@Nullable Request first) {
    long sizeMb = first == null ? NOT_WAITING : first.size().memoryMb();
    if (sizeMb == waitsForMb) {
      return;
    }
    if (waitsForMb != NOT_WAITING) {
      line.remove(this, waitsForMb);
    }
    waitsForMb = sizeMb;
    if (first != null) {
      if (sizeMb < line.smallestMb()) {
        heartbeats.demandChanged();
      }
      line.add(this, sizeMb);
    }
  }
}
