package headroom.conformance.referee.replay;

/** The masters of all applications, and the tasks that they run. The {@link Timeline} calls it. */
interface Masters {
  /** The clock has moved. */
  default void beginMillisecond() {}

  /** A node has joined or left. The scheduler hears of it next. */
  default void nodeChanged(Nodes.Node node) {}

  void endTasks();

  /** An application has been admitted, or has lost its master. */
  void attemptStarted(Application app);

  void launched(Slot master);

  /** Sends the heartbeats that are due, in order of submission. */
  void heartbeat();

  /** Called from inside the scheduler, as is {@link #ended}. */
  void allocated(Slot slot);

  void ended(Slot slot);

  default void finished(Application app) {}

  /** Returns when a task next ends or a master next acts. */
  long nextMs();

  boolean hasRunningTask();

  /** Returns when a task last started or ended, or the end of a planned pause if that is later. */
  long progressMs();
}
