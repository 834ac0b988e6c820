package headroom.models.apps;

import headroom.engine.cluster.Container;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;

/** Wants a container for each waiting task, and gives it back when the task has finished. */
public final class ContainerPerTask implements AppModel {
  private final AppContext context;

  public ContainerPerTask(AppContext context) {
    this.context = context;
  }

  @Override
  public int kinds() {
    return context.stages().count();
  }

  @Override
  public ContainerKind kind(int stage) {
    return ContainerKind.of(context.stages().get(stage));
  }

  @Override
  public void start() {
    context.stages().begin(context.nowMs());
  }

  @Override
  public long containersWanted(int stage) {
    return context.stages().get(stage).waiting();
  }

  @Override
  public void stageOpened(Stage stage) {
    context.demandChanged(stage.index());
  }

  @Override
  public void containerStarted(Container container) {
    container.attach(context.run(context.stages().get(container.group().kind()), container, 0));
  }

  @Override
  public void containerLost(Container container) {
    context.kill(container.attachment(Task.class));
    context.demandChanged(container.group().kind());
  }

  @Override
  public void taskFinished(Task task) {
    context.release(task.container());
  }
}
