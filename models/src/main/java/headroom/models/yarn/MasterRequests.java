package headroom.models.yarn;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Request;
import headroom.engine.conf.SparkContainers;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Keeps what a master has asked of the scheduler in step with what its model wants. */
final class MasterRequests {
  private final ApplicationMaster master;
  private final Cluster cluster;
  private final App app;

  /** The kinds of container whose requests the next heartbeat renews. */
  private final BitSet changed = new BitSet();

  MasterRequests(ApplicationMaster master, Cluster cluster) {
    this.master = master;
    this.cluster = cluster;
    app = master.app();
  }

  /**
   * Notes that the kinds from one number up to another, which is left out, must be asked for anew.
   */
  void change(int fromKind, int toKind) {
    changed.set(fromKind, toKind);
  }

  /** One invalid request fails the whole call, so none is made until all are checked. */
  List<Request> takeChanged(AppModel model) throws Refusal {
    List<Request> requests = new ArrayList<>();
    for (int kind = changed.nextSetBit(0); kind >= 0; kind = changed.nextSetBit(kind + 1)) {
      if (model.containersWanted(kind) > 0 || app.pending(kind) > 0) {
        requests.add(validate(model.kind(kind)));
      }
    }
    changed.clear();
    return requests;
  }

  /** Asks for what the model wants, less the containers that are already on their way. */
  void renew(List<Request> requests, AppModel model) {
    for (Request request : requests) {
      long count = model.containersWanted(request.kind()) - app.unstarted(request.kind());
      ask(request, (int) Math.max(0, count));
    }
  }

  void ask(Request request, int count) {
    cluster.setPending(app, request, count);
    master.schedulerApp().ask(request, count);
  }

  private Request validate(ContainerKind kind) throws Refusal {
    try {
      return master.schedulerApp().validate(kind);
    } catch (Refusal refusal) {
      String subject =
          SparkContainers.hasExecutors(app.spec()) ? "its executor" : "stage '" + kind.name() + "'";
      throw new Refusal(subject + " " + refusal.getMessage());
    }
  }
}
