package headroom.models.apps;

import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.work.Stage;
import org.jspecify.annotations.Nullable;

/**
 * Containers that an application asks for, before the scheduler checks and rounds them.
 *
 * @param number its rank among the application's kinds: lower ones are served first
 * @param name what the tables call its containers
 * @param label null where the queue's default applies
 */
public record ContainerKind(int number, String name, Size size, @Nullable String label) {
  /** Returns the containers of a stage's own tasks. */
  public static ContainerKind of(Stage stage) {
    StageSpec spec = stage.spec();
    return new ContainerKind(stage.index(), spec.name(), spec.size(), spec.label());
  }
}
