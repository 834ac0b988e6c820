package headroom.models.apps;

import headroom.engine.cluster.Container;

/** What a model that runs only under YARN acts through. */
public interface MasterContext extends AppContext {
  /** Has a node kill a container in which no task runs. The time that it was held is wasted. */
  void killContainer(Container container);

  /** Says that it will act by a time, so that the run has not stalled until then. */
  void notePause(long untilMs);
}
