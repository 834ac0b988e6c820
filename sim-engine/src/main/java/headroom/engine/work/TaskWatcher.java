package headroom.engine.work;

/** Hears of every try at a task. */
public interface TaskWatcher {
  void taskStarted(Task task);

  /** With {@code isRedone}, it was killed, or it repeated a task whose output had been lost. */
  void taskStopped(Task task, boolean isRedone);
}
