package headroom.engine;

import headroom.engine.cluster.App;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueState;
import headroom.engine.results.UserState;

/** A leaf queue as the time series see it. Reading it changes nothing that a decision reads. */
public interface QueueView {
  /** The name of a leaf that stands for those that submissions would create beside it. */
  String EXAMPLE = "<new>";

  /** Returns the name under which its applications were admitted. */
  String path();

  QueueState state();

  /** Returns the state of the user of a live application in this queue. */
  UserState user(App app);

  /** Returns its limits with nothing allocated and that many active users. */
  QueueLimits limits(int activeUsers);
}
