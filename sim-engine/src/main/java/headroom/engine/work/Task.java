package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.events.Event;

/** One try at running one task of a stage, in a container. */
public sealed class Task extends Event permits CpuTask {
  /** Whoever started a task hears of its end. */
  public interface Listener {
    void taskFinished(Task task);
  }

  static final int KILLED = -1;

  private final Stage stage;
  private final Container container;

  final Listener listener;

  /** Its position among the tasks of its stage, or {@link #KILLED}. */
  int index;

  Task(Stage stage, int index, Container container, Listener listener) {
    this.listener = listener;
    this.stage = stage;
    this.index = index;
    this.container = container;
  }

  public Stage stage() {
    return stage;
  }

  /** Returns its position among the tasks of its stage, unless it has been killed. */
  public int index() {
    return index;
  }

  public Container container() {
    return container;
  }

  @Override
  protected long order() {
    return container.number();
  }

  @Override
  protected boolean isObsolete() {
    return isStopped();
  }

  /** A task cannot outlive its container. */
  final boolean isStopped() {
    return index == KILLED || container.ended();
  }
}
