package headroom.models.apps;

import headroom.engine.spec.Size;
import org.jspecify.annotations.Nullable;

/**
 * Containers that an application asks for, before the scheduler checks and rounds them.
 *
 * @param number its rank among the application's kinds: lower ones are served first
 * @param name what the tables call its containers
 * @param label null where the queue's default applies
 */
public record ContainerKind(int number, String name, Size size, @Nullable String label) {}
