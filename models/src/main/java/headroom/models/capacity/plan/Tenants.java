package headroom.models.capacity.plan;

import headroom.engine.cluster.App;
import headroom.models.capacity.config.QueueConfig;

/** What becomes of the applications in the leaf of a reservation that has ended. */
public interface Tenants {
  /** Moves an application to another leaf, with the containers that it holds. */
  void move(App app, QueueConfig target);

  /** Ends an application as failed. */
  void kill(App app, String reason);
}
