package headroom.models.apps.spark;

import headroom.engine.cluster.Container;
import headroom.engine.work.Task;
import java.util.ArrayList;
import java.util.List;

/** One executor, from its launch. */
final class SparkExecutor {
  /** Its place in the order of launch. */
  final int id;

  final Container container;
  final long slots;
  final long registeredMs;
  final List<Task> tasks = new ArrayList<>();

  /** The stages whose shuffle output it has written. */
  final List<DriverStage> wroteFor = new ArrayList<>();

  boolean hasFinishedTask;
  boolean holdsCachedBlocks;
  boolean removed;
  long idleSinceMs;

  SparkExecutor(int id, Container container, long slots, long registeredMs) {
    this.id = id;
    this.container = container;
    this.slots = slots;
    this.registeredMs = registeredMs;
  }

  static SparkExecutor in(Container container) {
    return container.attachment(SparkExecutor.class);
  }
}
